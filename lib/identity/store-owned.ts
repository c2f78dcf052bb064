// Stores what a key sent without touching what is another person's. An event is owned through its session.
// Other facts cannot be disputed: plan limits, receipts, machines and inventories are stored under their sender, and
// listings and setups, which everybody shares, get their ids from their content on the server. A tool overlap is
// nobody's, and checkpoints and folders are not taken from a key.
import { insertNew, lockRows, upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { sessions } from '@/db/schema';
import { groupBy } from '@/lib/core/collections';
import type { Fact, Facts } from '@/lib/core/facts';
import { keyOf } from '@/lib/core/merge';
import { recordDone } from '@/lib/members/audit';
import { markStale } from '@/lib/rollups/stale';
import { type EventScreen, storeAll } from '@/lib/store/store-all';
import { raiseConflicts, setAside } from './disputes';
import { areRivals, type Owners, ownersIn, readOwners } from './owners';
import { looksLikeCopy, ownCopyOf, renameSessions } from './session-names';

type Session = typeof sessions.$inferSelect;

const KEY = ['session'];
const ownerOf = ({ person, personAssumed }: Fact<'sessions'>): string | undefined =>
  personAssumed ? undefined : (person ?? undefined);

const copiesOf = (described: Fact<'sessions'>[]): Map<string, string> =>
  new Map(described.map(({ session, person }) => [session, ownCopyOf(session, person)]));

/** Locks the sessions, so that servers take turns at each. The first to insert one owns it. */
async function lockOwn(tx: Db, facts: Facts): Promise<{ own: Facts; stored: Session[]; owners: Owners }> {
  const offered = facts.sessions.map((fact) => ({ ...fact, vouched: ownerOf(fact) !== undefined }));
  await insertNew(tx, sessions, KEY, offered);
  const stored = (await lockRows(tx, sessions, KEY, offered)) as Session[];
  const owners = await ownersIn(tx, stored);
  const copies = copiesOf(facts.sessions.filter((fact) => areRivals(ownerOf(fact), owners.get(fact.session))));
  if (copies.size === 0) return { own: facts, stored, owners };
  const locked = await lockOwn(tx, renameSessions(facts, copies));
  const pairs = [...copies].map(([heldIn, session]) => ({ session, heldIn }));
  await raiseConflicts(tx, pairs, 'noted');
  return locked;
}

/** Sessions that were nobody's become the sender's. From here on no merge changes their person. */
async function vouch(tx: Db, actor: string, stored: Session[], owners: Owners): Promise<void> {
  const changes = stored.flatMap((row) => {
    const person = owners.get(row.session);
    return person === undefined || row.vouched ? [] : [{ row, person }];
  });
  const rows = changes.map(({ row, person }) => ({ ...row, person, personAssumed: false, vouched: true }));
  await upsertRows(tx, sessions, KEY, rows);
  const renamed = changes.filter(({ row, person }) => row.person !== null && row.person !== person);
  for (const own of groupBy(renamed, ({ row, person }) => `${row.person}\0${person}`).values()) {
    const [{ row, person }] = own;
    const given = { person, holder: row.person, sessions: own.length, session: row.session };
    await recordDone(tx, { actor, action: 'PATCH sessions', given });
  }
}

function screenFor(tx: Db, owners: Owners): EventScreen {
  return async (kind, stored, offered) => {
    const met = stored.flatMap(({ session: heldIn, ...row }) => {
      const fact = offered.get(keyOf(kind, { ...row, session: heldIn }));
      return fact && fact.session !== heldIn && owners.has(fact.session) ? [{ fact, heldIn }] : [];
    });
    const holders = await readOwners(tx, [...new Set(met.map(({ heldIn }) => heldIn))]);
    const disputes = met.filter(({ fact, heldIn }) => areRivals(owners.get(fact.session), holders.get(heldIn)));
    for (const { fact } of disputes) offered.delete(keyOf(kind, fact));
    await raiseConflicts(tx, await setAside(tx, kind, disputes), 'reopened');
  };
}

/** The facts must be attributed. `actor` is the sender, as the audit log names it. */
export async function storeOwned(tx: Db, actor: string, facts: Facts): Promise<void> {
  if (facts.sessions.length === 0) return storeAll(tx, facts);
  const { own, stored, owners } = await lockOwn(tx, facts);
  for (const fact of own.sessions) {
    const sender = ownerOf(fact);
    if (sender !== undefined) owners.set(fact.session, sender);
  }
  await vouch(tx, actor, stored, owners);
  await storeAll(tx, own, screenFor(tx, owners));
  await markStale(tx, own.sessions);
}

/** Only the server makes copies. Otherwise a sender could take the place of another's before it is needed. */
export function withoutCopyNames(facts: Facts): Facts {
  return renameSessions(facts, copiesOf(facts.sessions.filter(({ session }) => looksLikeCopy(session))));
}
