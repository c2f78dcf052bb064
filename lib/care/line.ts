// Where the retention line lies. What it passes is gone for good, so it does not take the clock's word for a leap.
import { type Db, inTransaction } from '@/db/client';
import { saveOnlyRow } from '@/db/only-row';
import { retention } from '@/db/schema';
import { DAY_MS } from '@/lib/core/durations';
import { MOST_RETENTION_DAYS } from '@/lib/core/limits';
import { isClockBehind } from '@/lib/ingest/future';
import { workedDays } from '@/lib/rollups/worked-days';
import { pauseIngest } from './removal';

/** How far the line may move for each day that is known to have passed. Above one, so that it catches up. */
const STRIDE_MS = 2 * DAY_MS;

type Setting = Omit<typeof retention.$inferSelect, 'id'>;

/** A UTC midnight, so that it also lies between two slots. */
export const lineFor = (days: number, now: number): number => (Math.floor(now / DAY_MS) - days) * DAY_MS;

export async function readSetting(db: Db): Promise<Setting> {
  const [{ days, frozenBefore, movedOn } = { days: null, frozenBefore: 0, movedOn: null }] = await db
    .select()
    .from(retention);
  return { days, frozenBefore, movedOn };
}

/** A line in the future was drawn by a wrong clock, and would refuse all new work. */
export const soundLine = ({ days, frozenBefore }: Setting, now: number): number =>
  frozenBefore > now ? lineFor(days ?? MOST_RETENTION_DAYS, now) : frozenBefore;

/** Known to have passed are today, and the days since the last move on which there was work. */
async function dueLine(db: Db, setting: Setting, now: number): Promise<number> {
  const [line, today] = [soundLine(setting, now), lineFor(0, now)];
  if (setting.days === null || setting.movedOn === today) return line;
  const goal = lineFor(setting.days, now);
  if (goal <= line) return line;
  const worked = await workedDays(db, (setting.movedOn ?? line + setting.days * DAY_MS) + DAY_MS, today - 1);
  return Math.min(goal, line + (worked.length + 1) * STRIDE_MS);
}

/** A line that went back with a wrong clock would take years to catch up. */
async function staysPut(db: Db, setting: Setting, now: number): Promise<boolean> {
  const { frozenBefore } = setting;
  return frozenBefore > now ? isClockBehind(db, now, frozenBefore) : (await dueLine(db, setting, now)) === frozenBefore;
}

/** Sets the days if they are given, and moves the line. Whoever gives days has seen the date, and is believed. */
export function advanceLine(db: Db, now: number, chosen?: number | null): Promise<number> {
  return inTransaction(db, async (tx) => {
    const stored = await readSetting(tx);
    if (chosen === undefined && (await staysPut(tx, stored, now))) return soundLine(stored, now);
    await pauseIngest(tx);
    const current = await readSetting(tx);
    const frozenBefore =
      chosen === undefined
        ? await dueLine(tx, current, now)
        : Math.max(soundLine(current, now), chosen === null ? 0 : lineFor(chosen, now));
    const set = { days: chosen === undefined ? current.days : chosen, frozenBefore, movedOn: lineFor(0, now) };
    await saveOnlyRow(tx, retention, set);
    return frozenBefore;
  });
}
