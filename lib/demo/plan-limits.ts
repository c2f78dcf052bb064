import { DateTime } from 'luxon';
import type { UsageRow } from '@/lib/core/answers';
import { DAY_MS, MINUTE_MS } from '@/lib/core/durations';
import { FactSet } from '@/lib/core/fact-set';
import type { Facts } from '@/lib/core/facts';

const WEEK = 7 * DAY_MS;
/** What a made-up plan allows in a week, at list prices. */
const ALLOWANCE_USD = 24;

/** What each person's status line last said of their weekly limit, from usage by person and UTC week. */
export function planLimitReadings(weeks: UsageRow[], now: number): Facts {
  const facts = new FactSet();
  for (const { person, week, costUsd } of weeks) {
    if (!person || !week) continue;
    const resetsAt = DateTime.fromISO(week, { zone: 'utc' }).toMillis() + WEEK;
    facts.add('planLimits', {
      client: 'claude-code',
      person,
      windowMinutes: WEEK / MINUTE_MS,
      resetsAt,
      usedPercent: Math.min(100, Math.round((100 * costUsd) / ALLOWANCE_USD)),
      // The working week ends on Friday.
      at: Math.min(now, resetsAt - 2 * DAY_MS),
    });
  }
  return facts.take();
}
