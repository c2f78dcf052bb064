import { and, gte, lte, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { DAY_MS } from '@/lib/core/durations';

const slotOf = (at: number): number => Math.floor(at / SLOT_MS);

/**
 * The starts of the UTC days on which somebody made a request, latest first. They show that time has really passed:
 * a clock that jumps leaves none behind it.
 */
export async function workedDays(db: Db, from: number, to: number): Promise<number[]> {
  const rows = await db
    .selectDistinct({ day: sql<number>`${usageSlots.slot} / ${sql.raw(`${DAY_MS / SLOT_MS}`)}` })
    .from(usageSlots)
    .where(and(gte(usageSlots.slot, slotOf(from)), lte(usageSlots.slot, slotOf(to))));
  return rows.map(({ day }) => day * DAY_MS).sort((a, b) => b - a);
}
