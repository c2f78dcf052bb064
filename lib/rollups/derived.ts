// Analyses that are kept per session, each catching up at its own pace, so that an import waits for none of them.
import { eq, sql } from 'drizzle-orm';
import { awaitWorkers } from '@/db/citus';
import { type Db, inTransaction, rowsOf } from '@/db/client';
import { preferIndexes } from '@/db/planner';
import { derivations, rollupState, sessionRevisions, usageSlots } from '@/db/schema';
import { among } from './aliases';
import { unfrozen } from './frozen';

/** A step holds the embedded database's one connection, and its events are in memory. A session is never split. */
const PER_STEP = { sessions: 100, requests: 15_000 };

export interface Derivation {
  name: string;
  /**
   * Raise it when the same facts would give other rows. Every session is then done again, except the frozen ones: reads
   * must go on understanding the rows that earlier versions left for those.
   */
  version: number;
  /** Fewer than usual, for one that holds every event in memory. */
  requestsPerStep?: number;
  /** Replaces the rows of these sessions. The rollups are up to date, but a session may have no events left. */
  recompute(tx: Db, sessions: string[]): Promise<void>;
}

/** The sessions that changed since the derivation last saw them, oldest change first. */
export function behind(
  db: Db,
  { name, version }: Derivation,
  limit: number,
): Promise<{ revision: number; session: string }[]> {
  const reached = sql`select revision, session from ${derivations} where name = ${name} and version = ${version}
    union all select 0, '' order by 1 desc limit 1`;
  return db
    .select()
    .from(sessionRevisions)
    .where(sql`(${sessionRevisions.revision}, ${sessionRevisions.session}) > (${reached})`)
    .orderBy(sessionRevisions.revision, sessionRevisions.session)
    .limit(limit);
}

/** As many from the start as one step takes, and at least one. */
async function oneStepOf<Row extends { session: string }>(tx: Db, waiting: Row[], most: number): Promise<Row[]> {
  if (waiting.length === 1) return waiting;
  const sizes = await rowsOf<{ session: string; requests: number }>(
    tx,
    sql`select session, sum(requests)::int as requests from ${usageSlots}
        where ${among(waiting.map(({ session }) => session))} group by 1`,
  );
  const requestsOf = new Map(sizes.map(({ session, requests }) => [session, requests]));
  let requests = 0;
  return waiting.filter(({ session }, nth) => {
    requests += requestsOf.get(session) ?? 0;
    return nth === 0 || requests <= most;
  });
}

/** Returns the revision reached, or null if there was nothing to do. */
async function step(tx: Db, derivation: Derivation): Promise<number | null> {
  const { name, version } = derivation;
  await tx.insert(derivations).values({ name, version, revision: 0, session: '' }).onConflictDoNothing();
  await tx.select().from(derivations).where(eq(derivations.name, name)).for('update');
  const waiting = await behind(tx, derivation, PER_STEP.sessions);
  if (!waiting[0]) return null;
  await awaitWorkers(tx);
  await preferIndexes(tx);
  const changed = await oneStepOf(tx, waiting, derivation.requestsPerStep ?? PER_STEP.requests);
  const last = changed.at(-1) ?? waiting[0];
  const sessions = await unfrozen(
    tx,
    changed.map(({ session }) => session),
  );
  if (sessions.length > 0) await derivation.recompute(tx, sessions);
  await tx
    .update(derivations)
    .set({ version, ...last })
    .where(eq(derivations.name, name));
  return last.revision;
}

/** Catches up with the rollups as they are now, in short transactions under a row lock. */
export async function refreshDerived(db: Db, derivation: Derivation, signal?: AbortSignal): Promise<void> {
  if ((await behind(db, derivation, 1)).length === 0) return;
  const [goal] = await db.select().from(rollupState);
  while (!signal?.aborted) {
    const reached = await inTransaction(db, (tx) => step(tx, derivation));
    if (reached === null || reached > (goal?.revision ?? 0)) return;
  }
}
