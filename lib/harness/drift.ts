// Each component's versions, and where teammates' copies have come apart.

import type { Db } from '@/db/client';
import type { HarnessFilter, HarnessInventory, InventoryRow } from '@/lib/core/answers';
import { compareText, groupBy, maxOf, sumOf } from '@/lib/core/collections';
import { byKindThenName } from '@/lib/core/components/names';
import { declaredName, type Inventory, type ScannedComponent } from '@/lib/core/harness/inventory';
import { instant } from '@/lib/core/instants';
import { type Harness, harnessesIn, projectsIn } from './harnesses';
import { inTeams } from './in-teams';
import { readCopies } from './inventories';
import { heldIn } from './versions';

const holderOf = ({ person, branch, defaultBranch }: Inventory): string =>
  (person ?? 'Unknown') + (defaultBranch === false ? ` (on ${branch ?? 'no branch'})` : '');
/** Such as CLAUDE.local.md, which is meant to differ. */
const isPersonal = ({ path }: ScannedComponent): boolean => path.includes('.local.');

function rowsOf({ current, all }: Harness): InventoryRow[] {
  const copies = current.map(({ inventory }) => ({ inventory, held: heldIn(inventory) }));
  const spans = groupBy(
    all.flatMap(({ versions }) => versions),
    declaredName,
  );
  const declared = groupBy(
    current.flatMap(({ inventory }) => inventory.declarations),
    declaredName,
  );
  const holdings = copies.flatMap(({ inventory, held }) =>
    [...held.values()].map((component) => ({ inventory, component })),
  );
  return [...groupBy(holdings, ({ component }) => declaredName(component))]
    .map(([key, holders]) => {
      const [{ component, inventory }] = holders;
      const byHash = groupBy(holders, (holder) => holder.component.hash);
      const lacking = copies.filter((copy) => !isPersonal(component) && copy.inventory.complete && !copy.held.has(key));
      const versions = [...groupBy(spans.get(key) ?? [], ({ hash }) => hash)].map(([hash, own]) => ({
        hash,
        firstSeenAt: instant(Math.min(...own.map((span) => span.firstSeenAt))),
        lastSeenAt: instant(maxOf(own, (span) => span.lastSeenAt)),
        holders: (byHash.get(hash) ?? []).map((holder) => holderOf(holder.inventory)).sort(compareText),
      }));
      const { kind, name, client, scope, path, plugin, hash, description, lines, promptChars } = component;
      const [declaration] = declared.get(key) ?? [];
      return {
        project: inventory.project,
        person: inventory.person,
        kind,
        name,
        client,
        scope,
        path,
        plugin,
        hash,
        description,
        lines,
        promptChars,
        reason: declaration?.reason ?? null,
        owner: declaration?.owner ?? null,
        copies: copies.length,
        drifted: !isPersonal(component) && (byHash.size > 1 || lacking.length > 0),
        versions: versions.sort(
          (a, b) => compareText(b.firstSeenAt, a.firstSeenAt) || b.holders.length - a.holders.length,
        ),
        lacking: lacking.map((copy) => holderOf(copy.inventory)),
      };
    })
    .sort(byKindThenName);
}

/** Those that have drifted come first. */
export async function readInventory(db: Db, filter: HarnessFilter): Promise<HarnessInventory> {
  const copies = await readCopies(db);
  const harnesses = harnessesIn(await inTeams(db, copies, filter), filter);
  const scannedAt = maxOf(
    harnesses.flatMap(({ current }) => current),
    ({ inventory }) => inventory.scannedAt,
  );
  return {
    rows: harnesses.flatMap(rowsOf).sort((a, b) => Number(b.drifted) - Number(a.drifted)),
    copies: sumOf(harnesses, ({ current }) => current.length),
    scannedAt: scannedAt > 0 ? instant(scannedAt) : null,
    projects: projectsIn(copies),
  };
}
