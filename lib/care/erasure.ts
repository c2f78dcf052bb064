import { randomUUID } from 'node:crypto';
import { desc, eq, inArray, or, type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type StoredTable, storedTables, tableNamed } from '@/db/catalogue';
import { type Db, inTransaction, rowsOf } from '@/db/client';
import {
  aliases,
  derivations,
  erasures,
  inventories,
  listings,
  loads,
  machines,
  sessions,
  usageSlots,
  users,
} from '@/db/schema';
import type { ErasurePreview, ErasureRow } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { instant } from '@/lib/core/instants';
import { readConflicts } from '@/lib/identity/conflicts';
import { removeAccount } from '@/lib/members/people';
import { among } from '@/lib/rollups/aliases';
import { markStale } from '@/lib/rollups/stale';
import { bury, markOf, personMark } from '@/lib/tombstones/tombstones';
import { inSteps, pauseIngest, pauseWriters, removeEvents } from './removal';
import { scrub } from './scrub';

type Account = typeof users.$inferSelect;

/** A row of any table, present or future, goes if one of these columns names their session. */
const SESSION_COLUMNS = ['session', 'to_session', 'held_in'];

const isOneOf = (column: string, values: string[]): SQL => sql`${sql.identifier(column)} = any(${arrayOf(values)})`;
const erasuresOf = (names: string[]): SQL => sql`${erasures.marks} ?| ${arrayOf(names.map(personMark))}`;

/** An erasure that was cut short has removed the account, so only its hashes still tie their names together. */
async function namesLeftOver(db: Db, person: string): Promise<string[]> {
  const begun = await db
    .select()
    .from(erasures)
    .where(sql`not readmitted and ${erasuresOf([person])}`);
  if (begun.length === 0) return [];
  const parts = (await storedTables(db)).flatMap(({ name, columns }) =>
    columns
      .filter((column) => column === 'person' || column === 'actor')
      .map((column) => sql`select ${sql.identifier(column)} as name from ${tableNamed(name)}`),
  );
  const stored = await rowsOf<{ name: string | null }>(db, sql.join(parts, sql` union `));
  const marks = new Set(begun.flatMap((erasure) => erasure.marks));
  return stored.flatMap(({ name }) => (name && marks.has(personMark(name)) ? name : []));
}

/** By their name in the data or their account's address. A shared key can have filed their work under either. */
async function identify(db: Db, person: string): Promise<{ names: string[]; account?: Account }> {
  const found = await db
    .select()
    .from(users)
    .where(or(eq(users.person, person), eq(users.email, person.toLowerCase())));
  const account = found.find((user) => user.person === person) ?? found[0];
  const names = account ? [account.person, account.email] : [person, ...(await namesLeftOver(db, person))];
  const addresses = names.filter((name) => name.includes('@')).map((name) => name.toLowerCase());
  const spellings = await db
    .selectDistinct({ person: sessions.person })
    .from(sessions)
    .where(sql`lower(person) = any(${arrayOf(addresses)})`);
  return { names: [...new Set([...names, ...spellings.flatMap((row) => row.person ?? [])])], account };
}

/** With the threads that belong to them and name nobody, such as a subagent's own file. */
async function sessionsOf(db: Db, names: string[]): Promise<string[]> {
  const idsOf = (rows: { session: string }[]): string[] => rows.map(({ session }) => session);
  const all = new Set(idsOf(await db.select().from(sessions).where(isOneOf('person', names))));
  for (let next = [...all]; next.length > 0; ) {
    const linked = await db
      .selectDistinct({ session: aliases.session })
      .from(aliases)
      .where(isOneOf('to_session', next));
    const unseen = idsOf(linked).filter((session) => !all.has(session));
    const others = await db
      .select()
      .from(sessions)
      .where(sql`${among(unseen)} and person is not null`);
    next = unseen.filter((session) => !idsOf(others).includes(session));
    for (const session of next) all.add(session);
  }
  return [...all];
}

async function isKnown(db: Db, names: string[]): Promise<boolean> {
  for (const { name } of (await storedTables(db)).filter(({ columns }) => columns.includes('person'))) {
    const found = await rowsOf(db, sql`select from ${tableNamed(name)} where ${isOneOf('person', names)} limit 1`);
    if (found.length > 0) return true;
  }
  const scans = await db.$count(inventories, sql`inventory->>'person' = any(${arrayOf(names)})`);
  // An erasure that was cut short is finished by running it again.
  return scans + (await db.$count(erasures, erasuresOf(names))) > 0;
}

/** What they hold is refused for good, from everybody, and it may be the other's work. */
async function refuseIfDisputed(db: Db, names: string[]): Promise<void> {
  const disputed = (await readConflicts(db, 'open')).find(
    ({ holder, requests, otherEvents }) => names.includes(holder) && requests + otherEvents > 0,
  );
  if (!disputed) return;
  throw new UserError(
    `They hold work that "${disputed.person}" also sent, and it would be erased for both. First say whose it is, under Settings, Conflicts.`,
  );
}

export async function previewErasure(db: Db, person: string): Promise<ErasurePreview> {
  const { names, account } = await identify(db, person);
  if (!(await isKnown(db, names))) {
    throw new UserError('Nothing is stored under that name. "harnessmeter report --by person" lists the names.');
  }
  await refuseIfDisputed(db, names);
  const ids = await sessionsOf(db, names);
  const [spend] = await rowsOf<{ requests: number; costUsd: number }>(
    db,
    sql`select coalesce(sum(requests), 0)::float8 as requests, coalesce(sum(cost_nano_usd), 0)::float8 / 1e9 as "costUsd"
        from ${usageSlots} where ${among(ids)}`,
  );
  return { names, hasAccount: account !== undefined, sessions: ids.length, requests: 0, costUsd: 0, ...spend };
}

async function deleteWhere(tx: Db, tables: StoredTable[], columns: string[], values: string[]): Promise<void> {
  for (const table of tables) {
    const matches = columns.filter((column) => table.columns.includes(column)).map((column) => isOneOf(column, values));
    if (matches.length > 0) await tx.execute(sql`delete from ${tableNamed(table.name)} where ${or(...matches)}`);
  }
}

/** From its commit on, ingest takes nothing of theirs. Returns their sessions. */
async function bar(tx: Db, tables: StoredTable[], names: string[], account?: Account): Promise<string[]> {
  await pauseIngest(tx);
  if (account) {
    await removeAccount(tx, account.email);
    await deleteWhere(tx, tables, ['user_id', 'owner'], [account.id]);
  }
  const ids = await sessionsOf(tx, names);
  await bury(
    tx,
    ids.map((session) => markOf('session', session)),
    'erased',
  );
  const isOpen = sql`not readmitted and ${erasures.marks} ?& ${arrayOf(names.map(personMark))}`;
  if ((await tx.$count(erasures, isOpen)) === 0) {
    const marks = names.map(personMark);
    await tx
      .insert(erasures)
      .values({ id: randomUUID(), at: Date.now(), marks, sessions: ids.length, readmitted: false });
  }
  return ids;
}

/** A listing belongs to no session, but one that only they were offered names their own components. */
async function eraseLoads(tx: Db, ids: string[]): Promise<void> {
  const gone = await tx.delete(loads).where(among(ids)).returning();
  const offered = [...new Set(gone.map(({ listing }) => listing))];
  const shared = await tx.selectDistinct({ id: loads.listing }).from(loads).where(isOneOf('listing', offered));
  const own = offered.filter((listing) => !shared.some(({ id }) => id === listing));
  await tx.delete(listings).where(isOneOf('id', own));
}

async function eraseSessions(tx: Db, tables: StoredTable[], ids: string[]): Promise<void> {
  await pauseWriters(tx);
  await removeEvents(tx, ids, 'erased');
  await tx.update(derivations).set({ session: '' }).where(among(ids));
  await eraseLoads(tx, ids);
  await deleteWhere(tx, tables, SESSION_COLUMNS, ids);
  // A new revision, of no session, makes every server drop what it remembers of these.
  await markStale(tx, [{ session: '' }]);
}

async function eraseTheRest(tx: Db, tables: StoredTable[], names: string[]): Promise<void> {
  const own = await tx.select().from(machines).where(inArray(machines.person, names));
  const ids = own.map(({ machine }) => machine);
  await deleteWhere(tx, tables, ['machine'], ids);
  await deleteWhere(tx, tables, ['person', 'email'], names);
}

/** In short transactions. Returns what there was. */
export async function erasePerson(db: Db, person: string, upkeep: () => Promise<void>): Promise<ErasurePreview> {
  const preview = await previewErasure(db, person);
  const { names, account } = await identify(db, person);
  const tables = await storedTables(db);
  const ids = await inTransaction(db, (tx) => bar(tx, tables, names, account));
  // Before, because only the sessions' rows tell whose a file is if this is cut short. After, for what jobs wrote meanwhile.
  await scrub(db, names, ids);
  for (const some of inSteps(ids)) {
    await inTransaction(db, (tx) => eraseSessions(tx, tables, some));
    await upkeep();
  }
  await inTransaction(db, (tx) => eraseTheRest(tx, tables, names));
  await scrub(db, names, ids);
  return preview;
}

/** What they do from now on is metered again. What they did before the erasure stays refused. */
export async function readmit(db: Db, person: string): Promise<void> {
  const changed = await db
    .update(erasures)
    .set({ readmitted: true })
    .where(erasuresOf([person]))
    .returning();
  if (changed.length === 0) throw new UserError('Nobody was erased under that name. Check its spelling.');
}

export async function readErasures(db: Db): Promise<ErasureRow[]> {
  const rows = await db.select().from(erasures).orderBy(desc(erasures.at));
  return rows.map(({ at, sessions, readmitted }) => ({ at: instant(at), sessions, readmitted }));
}
