import { inArray, lte, max, sql } from 'drizzle-orm';
import { type Db, inTransaction } from '@/db/client';
import { rollupState, staleSessions } from '@/db/schema';
import { among, followAliases } from './aliases';
import { recomputeCompactions } from './compactions';
import { recomputeSlots } from './slots';

const MARKS_PER_STEP = 200;

async function refreshSome(tx: Db, lastMark: number): Promise<boolean> {
  await tx.select().from(rollupState).for('update');
  const next = tx
    .select({ session: staleSessions.session })
    .from(staleSessions)
    .where(lte(staleSessions.id, lastMark))
    .orderBy(staleSessions.id)
    .limit(MARKS_PER_STEP);
  const marks = await tx.delete(staleSessions).where(inArray(staleSessions.session, next)).returning();
  if (marks.length === 0) return false;

  // During a first import there are no statistics yet, and scanning all events at every step would be quadratic.
  await tx.execute(sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);
  const chosen = among(await followAliases(tx, [...new Set(marks.map(({ session }) => session))]));
  await recomputeSlots(tx, chosen);
  await recomputeCompactions(tx, chosen);
  await tx.update(rollupState).set({ revision: sql`${rollupState.revision} + 1` });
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
