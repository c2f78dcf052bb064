import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Db } from '@/db/client';
import { saveOnlyRow } from '@/db/only-row';
import { reviewSchedule } from '@/db/schema/review';
import type { ReviewSchedule } from '@/lib/core/answers';
import { addDays } from '@/lib/core/calendar';
import { validate } from '@/lib/core/validate';
import { type Week, weekAt, weekBefore } from './weeks';

const DEFAULT_SCHEDULE: ReviewSchedule = { enabled: true, weekday: 1, time: '09:00' };

export const scheduleChangeSchema = z
  .strictObject({
    enabled: z.boolean(),
    weekday: z.int().min(1, 'Monday is 1').max(7, 'Sunday is 7'),
    time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'write it like 09:00'),
  })
  .partial();

export async function readSchedule(db: Db): Promise<ReviewSchedule> {
  const { enabled, weekday, time } = reviewSchedule;
  const [row] = await db.select({ enabled, weekday, time }).from(reviewSchedule);
  return row ?? DEFAULT_SCHEDULE;
}

export async function changeSchedule(db: Db, input: unknown): Promise<void> {
  const set = { ...(await readSchedule(db)), ...validate(scheduleChangeSchema, input) };
  await saveOnlyRow(db, reviewSchedule, set);
}

/** The sendings on either side of an instant, and the week that the earlier one reviews. */
export function sendingsAround(
  { weekday, time }: ReviewSchedule,
  zone: string,
  now: number,
): { week: Week; lastAt: number; nextAt: number } {
  // A time that daylight saving skips falls just after the gap.
  const dueIn = ({ from }: Week): number =>
    DateTime.fromISO(`${addDays(from, weekday - 1)}T${time}`, { zone }).toMillis();
  const current = weekAt(now, zone);
  const last = dueIn(current) <= now ? current : weekBefore(current, zone);
  return { week: weekBefore(last, zone), lastAt: dueIn(last), nextAt: dueIn(weekAt(last.end, zone)) };
}
