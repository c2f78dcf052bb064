import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import { lockRows, upsertRows } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { conflicts, disputedEvents, sessions } from '@/db/schema';
import { groupBy } from '@/lib/core/collections';
import { UserError } from '@/lib/core/errors';
import { FactSet } from '@/lib/core/fact-set';
import { EVENT_KINDS, type EventKind, type Fact, nameSchema } from '@/lib/core/facts';
import { keyOf, MERGING, mergeFact } from '@/lib/core/merge';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { among } from '@/lib/rollups/aliases';
import { unfrozen, withSequels } from '@/lib/rollups/frozen';
import { markStale } from '@/lib/rollups/stale';
import { tableOf } from '@/lib/store/store-facts';
import { buriedAmong, markOf } from '@/lib/tombstones/tombstones';
import { attribute } from './attribute';
import { readConflicts } from './conflicts';
import { type Dispute, type Pair, raiseConflicts, setAside } from './disputes';
import { readOwners } from './owners';
import { ownCopyOf, renameSessions } from './session-names';
import { storeOwned } from './store-owned';

/** Without `session` and `heldIn`, it settles every open conflict between the two. */
export const settlementSchema = z.object({
  holder: nameSchema,
  person: nameSchema,
  session: nameSchema.optional(),
  heldIn: nameSchema.optional(),
  action: z.enum(['keep', 'give', 'merge']),
});
export type Settlement = z.infer<typeof settlementSchema>;

type Event = Fact<EventKind>;
type Disputed = typeof disputedEvents.$inferSelect;
type Settle = (tx: Db, conflict: Pair & { person: string }) => Promise<void>;

/** Removes a conflict, and returns the events that did not count and still can. */
async function withdraw(tx: Db, { session, heldIn }: Pair): Promise<Disputed[]> {
  await tx.delete(conflicts).where(and(eq(conflicts.session, session), eq(conflicts.heldIn, heldIn)));
  const rows = await tx
    .delete(disputedEvents)
    .where(and(eq(disputedEvents.session, session), eq(disputedEvents.heldIn, heldIn)))
    .returning();
  // The holder's version can have moved to another of their sessions, and been frozen there.
  const markFor = ({ kind, fact }: Disputed): string => markOf(kind, fact.id);
  const buried = await buriedAmong(tx, rows.map(markFor));
  return rows.filter((row) => !buried.has(markFor(row)));
}

const keep: Settle = (tx, conflict) => raiseConflicts(tx, [conflict], 'settled');

/** The two sides change places. They are not merged, since the holder's counts may be made up. */
const give: Settle = async (tx, conflict) => {
  const book = await bookOf(await readPricing(tx, 'share'));
  for (const [kind, rows] of groupBy(await withdraw(tx, conflict), (row) => row.kind)) {
    const [table, { key }] = [tableOf(kind), MERGING[kind]];
    const given = new Map(rows.map(({ fact }) => [keyOf(kind, fact as Event), fact as Event]));
    const stored = (await lockRows(tx, table, key, [...given.values()])) as Event[];
    const owners = await readOwners(tx, [...new Set(stored.map(({ session }) => session))]);
    const displaced: Dispute[] = [];
    for (const row of stored) {
      const fact = given.get(keyOf(kind, row));
      // A fork and its original hold the same events, and one of the two may have been given already.
      if (fact && owners.get(row.session) === conflict.person) given.set(keyOf(kind, row), mergeFact(kind, row, fact));
      else if (fact) displaced.push({ fact: row, heldIn: conflict.session });
    }
    const price = (fact: Event): Event =>
      kind === 'requests' ? { ...fact, ...book.cost(fact as Fact<'requests'>) } : fact;
    await upsertRows(tx, table, key, [...given.values()].map(price));
    await raiseConflicts(tx, await setAside(tx, kind, displaced), 'settled');
    await markStale(tx, [...stored, conflict]);
  }
  // Or the next upload would raise it again.
  if (conflict.session === ownCopyOf(conflict.heldIn, conflict.person)) await keep(tx, conflict);
};

/** Two names of one person: the holder's session becomes the other's, and what was kept apart joins it. */
const merge: Settle = async (tx, { heldIn, person }) => {
  await tx
    .update(sessions)
    .set({ person, personAssumed: false, vouched: true })
    .where(among(await withSequels(tx, heldIn)));
  const copy = ownCopyOf(heldIn, person);
  const facts = new FactSet();
  const ownPairs = await tx
    .select({ session: conflicts.session, heldIn: conflicts.heldIn })
    .from(conflicts)
    .innerJoin(sessions, eq(sessions.session, conflicts.session))
    .where(eq(sessions.person, person));
  for (const pair of ownPairs.filter((each) => each.heldIn === heldIn || each.session === copy)) {
    for (const { kind, fact } of await withdraw(tx, pair)) facts.add(kind, fact as Event);
  }
  // A frozen copy stays as it is: its totals cannot move, and only its row says whose they are.
  const isMovable = among(await unfrozen(tx, [copy]));
  for (const kind of [...EVENT_KINDS, 'threads', 'loads', 'aliases', 'sessions'] as const) {
    const rows = await tx.delete(tableOf(kind)).where(isMovable).returning();
    for (const row of rows) facts.add(kind, row as Fact<typeof kind>);
  }
  const joined = renameSessions(facts.take(), new Map([[copy, heldIn]]));
  await storeOwned(tx, person, await attribute(tx, { person }, joined));
  await markStale(tx, [{ session: copy }, { session: heldIn }]);
};

const ACTIONS: Record<Settlement['action'], Settle> = { keep, give, merge };

/** Returns how many conflicts it settled. One that is named by its session can be settled again, the other way. */
export async function settle(db: Db, { action, ...named }: Settlement): Promise<number> {
  const candidates = [
    ...(await readConflicts(db, 'open')),
    ...(named.session ? await readConflicts(db, 'settled') : []),
  ];
  const fields = ['holder', 'person', 'session', 'heldIn'] as const;
  const chosen = candidates.filter((row) => fields.every((field) => row[field] === (named[field] ?? row[field])));
  if (chosen.length === 0) throw new UserError('There is no such conflict. It may have been settled already.');
  for (const conflict of chosen) {
    await inTransaction(db, async (tx) => {
      await lockRows(tx, sessions, ['session'], [conflict, { session: conflict.heldIn }]);
      await ACTIONS[action](tx, conflict);
    });
  }
  return chosen.length;
}
