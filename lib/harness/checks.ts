import type { Db } from '@/db/client';
import type { HarnessChecks, HarnessFilter } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { type CheckLimits, RULE_NAMES } from '@/lib/core/harness/rules';
import { instant } from '@/lib/core/instants';
import { checkInventory } from './findings';
import { harnessesIn, projectsIn } from './harnesses';
import { inTeams } from './in-teams';
import { readCopies } from './inventories';
import { readTriggers } from './triggers';

export async function readChecks(db: Db, filter: HarnessFilter, given: Partial<CheckLimits>): Promise<HarnessChecks> {
  const triggers = await readTriggers(db);
  const copies = await readCopies(db);
  const checked = harnessesIn(await inTeams(db, copies, filter), filter).map(({ current: [{ inventory }] }) => ({
    ...checkInventory(inventory, given, triggers),
    inventory,
    name: { project: inventory.project, person: inventory.person },
  }));
  return {
    rows: checked
      .flatMap(({ name, findings }) => findings.map((finding) => ({ ...name, ...finding })))
      .sort((a, b) => RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule)),
    harnesses: checked.map(({ name, inventory, limits }) => ({
      ...name,
      scannedAt: instant(inventory.scannedAt),
      components: inventory.components.length,
      limits,
    })),
    ignored: sumOf(checked, ({ ignored }) => ignored),
    projects: projectsIn(copies),
  };
}
