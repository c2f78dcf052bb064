import { eq, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { inventories } from '@/db/schema';
import { compareText } from '@/lib/core/collections';
import { declaredName, type Inventories, type Inventory } from '@/lib/core/harness/inventory';
import { readErased } from '@/lib/tombstones/erased';
import { advance, type Copy, historyOf } from './versions';

/** While harnessmeter.yaml has a mistake, what it used to protect stays protected. */
function stillProtected(inventory: Inventory, earlier: Inventory): Inventory {
  const isBroken = inventory.findings.some(
    ({ rule, path }) => rule !== 'unknown-component' && /harnessmeter\.ya?ml$/.test(path),
  );
  if (!isBroken) return inventory;
  const declarations = new Map(inventory.declarations.map((declaration) => [declaredName(declaration), declaration]));
  for (const old of earlier.declarations.filter((declaration) => declaration.protected)) {
    const now = declarations.get(declaredName(old)) ?? old;
    declarations.set(declaredName(old), { ...now, protected: now.protected ?? true });
  }
  return { ...inventory, declarations: [...declarations.values()] };
}

/** Keeps a scan as its copy's latest. One that is older than the stored one changes nothing. */
export async function storeInventory(db: Db, scanned: Inventory): Promise<void> {
  const erased = await readErased(db);
  if (erased.bars(scanned.person, scanned.scannedAt)) return;
  const inventory = erased.withoutOwners(scanned);
  const { machine, scope, folder, person, scannedAt } = inventory;
  const copy = [machine, scope, folder, person ?? ''].join(' ');
  return inTransaction(db, async (tx) => {
    await tx
      .insert(inventories)
      .values({ copy, scannedAt, revision: 0, inventory, versions: [] })
      .onConflictDoNothing();
    const [stored] = await tx.select().from(inventories).where(eq(inventories.copy, copy)).for('update');
    // A scan in the future was made by a wrong clock, and must not outrank those since.
    if (!stored || (stored.scannedAt > scannedAt && stored.scannedAt <= Date.now())) return;
    const kept = {
      inventory: stillProtected(inventory, stored.inventory),
      versions: advance(stored.versions, inventory),
    };
    await tx
      .update(inventories)
      .set({ scannedAt, revision: Math.max(stored.revision + 1, Date.now()), ...kept })
      .where(eq(inventories.copy, copy));
  });
}

type Row = typeof inventories.$inferSelect;
const fetched = new WeakMap<Db, Map<string, Row>>();
const branchRank = ({ defaultBranch }: Inventory): number => (defaultBranch ? 0 : defaultBranch === null ? 1 : 2);

/** The default branch, then the newest commit, then a copy whose harnessmeter.yaml is as committed. */
export const byAuthority = (a: Inventory, b: Inventory): number =>
  branchRank(a) - branchRank(b) ||
  (b.committedAt ?? 0) - (a.committedAt ?? 0) ||
  Number(a.uncommitted ?? false) - Number(b.uncommitted ?? false);

/** By authority, then the latest scan. Callers share the objects, and must not change them. */
export async function readCopies(db: Db): Promise<Copy[]> {
  const known = fetched.get(db) ?? new Map<string, Row>();
  fetched.set(db, known);
  const { copy, revision } = inventories;
  const stored = await db.select({ copy, revision }).from(inventories);
  const changed = stored.filter((row) => known.get(row.copy)?.revision !== row.revision);
  if (changed.length > 0) {
    const isChanged = sql`${copy} = any(${arrayOf(changed.map((row) => row.copy))})`;
    for (const row of await db.select().from(inventories).where(isChanged)) known.set(row.copy, row);
  }
  return stored
    .flatMap((row) => known.get(row.copy) ?? [])
    .sort((a, b) => byAuthority(a.inventory, b.inventory) || b.scannedAt - a.scannedAt || compareText(a.copy, b.copy));
}

export async function readInventories(db: Db): Promise<Inventories> {
  const copies = await readCopies(db);
  return { current: copies.map(({ inventory }) => inventory), history: historyOf(copies) };
}
