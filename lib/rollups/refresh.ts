import { inArray, lte, max } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import { awaitWorkers } from '@/db/citus';
import { type Db, inTransaction } from '@/db/client';
import { preferIndexes } from '@/db/planner';
import { rollupState, sessionRevisions, staleSessions } from '@/db/schema';
import { among, followAliases } from './aliases';
import { recomputeCompactions } from './compactions';
import { resumeFrozen } from './frozen';
import { recomputeSlots } from './slots';

/** A step holds the embedded database's one connection. Counting the sessions' events first would cost too much. */
const MARKS_PER_STEP = 60;

async function refreshSome(tx: Db, lastMark: number): Promise<boolean> {
  const [state] = await tx.select().from(rollupState).for('update');
  const next = tx
    .select({ session: staleSessions.session })
    .from(staleSessions)
    .where(lte(staleSessions.id, lastMark))
    .orderBy(staleSessions.id)
    .limit(MARKS_PER_STEP);
  const marks = await tx.delete(staleSessions).where(inArray(staleSessions.session, next)).returning();
  if (marks.length === 0) return false;

  await awaitWorkers(tx);
  await preferIndexes(tx);
  const reached = await followAliases(tx, [...new Set(marks.map(({ session }) => session))]);
  const sessions = await resumeFrozen(tx, reached);
  await recomputeSlots(tx, among(sessions));
  await recomputeCompactions(tx, among(sessions));
  const revision = (state?.revision ?? 0) + 1;
  await tx.update(rollupState).set({ revision });
  await upsertRows(
    tx,
    sessionRevisions,
    ['session'],
    sessions.map((session) => ({ session, revision })),
  );
  return true;
}

/**
 * Recomputes whatever was marked before this call, so a read that follows sees all that ingest has acknowledged.
 * Rows are recomputed rather than adjusted, under a row lock, so servers that share a database cannot drift.
 */
export async function refreshRollups(db: Db): Promise<void> {
  const [pending] = await db.select({ lastMark: max(staleSessions.id) }).from(staleSessions);
  const lastMark = pending?.lastMark;
  if (lastMark) while (await inTransaction(db, (tx) => refreshSome(tx, lastMark)));
}
