import { lte, max } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import { awaitWorkers } from '@/db/citus';
import { type Db, inTransaction } from '@/db/client';
import { requests, rollupState, sessionRevisions, staleSessions } from '@/db/schema';
import { among, followAliases } from './aliases';
import { recomputeCompactions } from './compactions';
import { preferIndexes } from './derived';
import { resumeFrozen } from './frozen';
import { recomputeSlots } from './slots';

/** A step holds the embedded database's one connection. A session is never split. */
const PER_STEP = { marks: 200, requests: 8000 };

/** The sessions of the oldest marks, up to the one that fills a step. */
async function nextSessions(tx: Db, lastMark: number): Promise<string[]> {
  const marks = await tx
    .select({ session: staleSessions.session })
    .from(staleSessions)
    .where(lte(staleSessions.id, lastMark))
    .orderBy(staleSessions.id)
    .limit(PER_STEP.marks);
  const marked = [...new Set(marks.map(({ session }) => session))];
  if (marked.length < 2) return marked;
  const [last] = await tx
    .select({ session: requests.session })
    .from(requests)
    .where(among(marked))
    .orderBy(requests.session)
    .offset(PER_STEP.requests)
    .limit(1);
  return last ? marked.filter((session) => session <= last.session) : marked;
}

async function refreshSome(tx: Db, lastMark: number): Promise<boolean> {
  const [state] = await tx.select().from(rollupState).for('update');
  await preferIndexes(tx);
  const marked = await nextSessions(tx, lastMark);
  if (marked.length === 0) return false;

  await tx.delete(staleSessions).where(among(marked));
  await awaitWorkers(tx);
  const reached = await followAliases(tx, marked);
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
