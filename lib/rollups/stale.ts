import { insertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { staleSessions } from '@/db/schema';

/** Call it in the transaction that changed the rows, with each one both as it was and as it is. */
export async function markStale(tx: Db, changed: { session?: string }[]): Promise<void> {
  const marks = [...new Set(changed.map(({ session }) => session))].flatMap((session) => (session ? { session } : []));
  if (marks.length > 0) await tx.execute(insertRows(staleSessions, marks));
}
