// Keeps out of ingest what has expired or was erased. The sender is not at fault, so the rest of its batch is taken.
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { newestSchema } from '@/db/migrate';
import { migrations, pricing, retention, sessions } from '@/db/schema';
import type { Batch, Receipt } from '@/lib/core/batch';
import { EVENT_KINDS, type Facts } from '@/lib/core/facts';
import { EARLIEST_TIME } from '@/lib/core/limits';
import { ownCopyOf, renameSessions, sessionsNamedIn } from '@/lib/identity/session-names';
import { among } from '@/lib/rollups/aliases';
import { ALL_ERASURES, Erased, type StoredErasure } from '@/lib/tombstones/erased';
import { withoutErasedFiles } from '@/lib/tombstones/files';
import { buriedAmong, bury, type Cause, markOf } from '@/lib/tombstones/tombstones';

/** As the Sources page shows them. */
export const REFUSED_AS: Record<Cause, string> = {
  expired: 'from before the retention line',
  erased: 'of a person who was erased',
};

interface Limits {
  frozenBefore: number;
  erased: Erased;
}

async function readLimits(tx: Db, arrivedAt = Date.now()): Promise<Limits> {
  // Whoever changes the limits takes this row first, so no batch is written under older ones.
  await tx.execute(sql`select from ${pricing} for share`);
  const [row] = await rowsOf<{ schema: number; line: number | null; erasures: StoredErasure[] | null }>(
    tx,
    sql`select (select max(created_at)::float8 from ${migrations}) as schema,
          (select frozen_before::float8 from ${retention}) as line, (${ALL_ERASURES}) as erasures`,
  );
  // No fault of the sender's, who keeps the batch for a newer server.
  if ((row?.schema ?? 0) > newestSchema()) throw new Error('a newer Harnessmeter has upgraded the database');
  // A line in the future means a wrong clock, at arrival or when it was drawn, and must not refuse today's work.
  const line = row?.line ?? 0;
  return {
    frozenBefore: line > Math.min(arrivedAt, Date.now()) ? EARLIEST_TIME : line,
    erased: new Erased(row?.erasures ?? []),
  };
}

/** Somebody who had a conflict with an erased person goes on in their own copy, though the session's id is barred. */
async function inOwnCopies(tx: Db, facts: Facts): Promise<Facts> {
  const marks = new Map(facts.sessions.map((fact) => [markOf('session', fact.session), fact]));
  const barred = [...(await buriedAmong(tx, [...marks.keys()])).keys()].flatMap((mark) => marks.get(mark) ?? []);
  if (barred.length === 0) return facts;
  const copies = barred.map(({ session, person }): [string, string] => [session, ownCopyOf(session, person)]);
  const stored = await tx
    .select()
    .from(sessions)
    .where(among(copies.map(([, copy]) => copy)));
  return renameSessions(facts, new Map(copies.filter(([, copy]) => stored.some(({ session }) => session === copy))));
}

interface Owners {
  /** Sessions of which nothing is taken. */
  barred: Set<string>;
  people: Map<string, string | null>;
}

/** A session that comes under an erased name is barred for good, since later batches may not name anybody. */
async function readOwners(tx: Db, facts: Facts, erased: Erased): Promise<Owners> {
  if (erased.isEmpty) return { barred: new Set(), people: new Map() };
  const named = [...sessionsNamedIn(facts)];
  const marks = new Map(named.map((session) => [session, markOf('session', session)]));
  const buried = await buriedAmong(tx, [...marks.values()]);
  const stored = await tx.select().from(sessions).where(among(named));
  const people = new Map(stored.map(({ session, person }) => [session, person]));
  for (const { session, person } of facts.sessions) people.set(session, people.get(session) ?? person);

  const barred = new Set<string>();
  for (const [session, mark] of marks) if (buried.has(mark) || erased.bars(people.get(session))) barred.add(session);
  // A subagent's thread goes with the session that it belongs to.
  for (const { session, toSession } of facts.aliases)
    if (barred.has(toSession) && !people.get(session)) barred.add(session);
  const fresh = [...barred].map((session) => markOf('session', session)).filter((mark) => !buried.has(mark));
  await bury(tx, fresh, 'erased');
  return { barred, people };
}

function receiptsFor(refused: { session: string; cause: Cause }[], { facts, checkpoints, receipts }: Batch): Receipt[] {
  const clients = new Map(facts.sessions.map(({ session, client }) => [session, client]));
  return refused.map(({ session, cause }) => {
    const client = clients.get(session) ?? checkpoints[0]?.client ?? receipts?.[0]?.client ?? 'unknown';
    const channel = receipts?.find((receipt) => receipt.client === client)?.channel ?? 'files';
    return { client, channel, reason: REFUSED_AS[cause], records: 1 };
  });
}

/** The batch, less what may not be stored, and with receipts for that. Its facts must be attributed already. */
export async function admit(tx: Db, machine: string, batch: Batch): Promise<Batch> {
  const { frozenBefore, erased } = await readLimits(tx, batch.arrivedAt);
  if (frozenBefore === 0 && erased.isEmpty) return batch;
  const facts = erased.isEmpty ? batch.facts : await inOwnCopies(tx, batch.facts);
  const { barred, people } = await readOwners(tx, facts, erased);
  const causeAt = (session: string, at: number): Cause | undefined => {
    if (barred.has(session) || erased.bars(people.get(session), at)) return 'erased';
    return at < frozenBefore ? 'expired' : undefined;
  };

  const kept = { ...facts };
  const refused: { session: string; cause: Cause }[] = [];
  for (const kind of EVENT_KINDS) {
    const marks = facts[kind].map(({ id }) => markOf(kind, id));
    const buried = await buriedAmong(tx, marks);
    const admitted = facts[kind].filter(({ session, at }, index) => {
      const cause = causeAt(session, at) ?? buried.get(marks[index] as string);
      if (cause) refused.push({ session, cause });
      return !cause;
    });
    Object.assign(kept, { [kind]: admitted });
  }

  const isOpen = ({ session }: { session: string }): boolean => !barred.has(session);
  const cutShort = new Set(refused.map(({ session }) => session));
  kept.sessions = facts.sessions
    .filter(isOpen)
    .map((fact) => (erased.bars(fact.person) ? { ...fact, person: null, personAssumed: true } : fact));
  kept.threads = facts.threads.filter(isOpen);
  kept.aliases = facts.aliases.filter((alias) => isOpen(alias) && !barred.has(alias.toSession));
  // With its uses refused, what a session had on offer would read as unused.
  kept.loads = facts.loads.filter((load) =>
    load.at === null ? isOpen(load) && !cutShort.has(load.session) : !causeAt(load.session, load.at),
  );
  const theirs = new Set(facts.loads.map(({ listing }) => listing));
  for (const { listing } of facts.loads.filter(isOpen)) theirs.delete(listing);
  kept.listings = facts.listings.filter(({ id }) => !theirs.has(id));
  kept.planLimits = facts.planLimits.filter(({ person, at }) => !erased.bars(person, at));
  return {
    facts: kept,
    checkpoints: await withoutErasedFiles(tx, machine, batch.checkpoints, erased, [...barred]),
    receipts: [...(batch.receipts ?? []), ...receiptsFor(refused, batch)],
    folders: batch.folders?.filter(({ person }) => !erased.bars(person)),
  };
}
