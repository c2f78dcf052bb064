import { isDeepStrictEqual } from 'node:util';
import type { Db } from '@/db/client';
import type { Inventory } from '@/lib/core/harness/inventory';
import { readCopies, storeInventory } from '@/lib/harness/inventories';
import { recordDone } from '@/lib/members/audit';
import { accountsOf } from './accounts';
import { actorOf, machineOf, type Uploader } from './uploader';

/** What the copy that decides for a project says. */
async function policyOf(db: Db, project: string | null): Promise<unknown[]> {
  const deciding = (await readCopies(db)).find(({ inventory }) => inventory.project === project)?.inventory;
  return [deciding?.declarations ?? [], deciding?.limits ?? {}, deciding?.ignored ?? []];
}

/** An inventory does not say whether its person is only the account that ran the scan, so only an address counts. */
async function reportedIn(db: Db, { person }: Inventory): Promise<string | null> {
  return person?.includes('@') ? ((await accountsOf(db, [person])).get(person) ?? person.toLowerCase()) : null;
}

/** Stores it as the sender's own copy. A date in the future would outrank every honest scan, and so is cut. */
export async function takeInventory(db: Db, uploader: Uploader, sent: Inventory): Promise<void> {
  const inventory: Inventory = {
    ...sent,
    person: uploader.person ?? (await reportedIn(db, sent)),
    machine: machineOf(uploader, sent.machine),
    scannedAt: Math.min(sent.scannedAt, Date.now()),
    committedAt: sent.committedAt && Math.min(sent.committedAt, Date.now()),
  };
  const { project, commit, person } = inventory;
  if (project === null) return storeInventory(db, inventory);
  const before = await policyOf(db, project);
  await storeInventory(db, inventory);
  if (isDeepStrictEqual(before, await policyOf(db, project))) return;
  await recordDone(db, { actor: actorOf(uploader), action: 'PUT conditions', given: { project, commit, person } });
}
