import { appendRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { staleSessions } from '@/db/schema';

/** Call it in the transaction that changed the rows, with each one both as it was and as it is. */
export async function markStale(tx: Db, changed: { session?: string }[]): Promise<void> {
  const sessions = [...new Set(changed.map(({ session }) => session))];
  // The empty name counts: it is an erasure's mark.
  const marks = sessions.flatMap((session) => (session === undefined ? [] : { session }));
  await appendRows(tx, staleSessions, marks);
}
