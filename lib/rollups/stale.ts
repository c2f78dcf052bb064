import { insertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { staleSessions } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';

export interface StaleMark {
  session: string;
  fromSlot: number;
}

export function earliestMarks(marks: StaleMark[]): StaleMark[] {
  const earliest = new Map<string, StaleMark>();
  for (const mark of marks) {
    const held = earliest.get(mark.session);
    if (!held || mark.fromSlot < held.fromSlot) earliest.set(mark.session, mark);
  }
  return [...earliest.values()];
}

/** Call it in the transaction that changed the events, with each one's place both before and after. */
export async function markStale(tx: Db, events: { session: string; at: number }[]): Promise<void> {
  const marks = earliestMarks(events.map(({ session, at }) => ({ session, fromSlot: Math.floor(at / SLOT_MS) })));
  if (marks.length > 0) await tx.execute(insertRows(staleSessions, marks));
}
