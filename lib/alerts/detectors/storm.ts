import { type SQL, sql } from 'drizzle-orm';
import { rowsOf } from '@/db/client';
import { componentUses, signals, toolCalls, usageSlots } from '@/db/schema';
import { isFilled, lastOf } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { countOf, formatCount, formatDuration } from '@/lib/core/format';
import { among } from '@/lib/rollups/aliases';
import { burstOf } from '../bursts';
import type { Occurrence } from '../places';
import type { Detector } from './detector';

/** When each thread was first heard of: by a hook that saw it start, or else by its first request. */
export function threadStarts(sessions: string[]): SQL {
  return sql`(select session, thread, min(at) as at from (
      select session, thread, first_at as at from ${usageSlots} where ${among(sessions)}
      union all select session, thread, at from ${signals} where ${among(sessions)} and kind = 'start'
    ) heard group by 1, 2)`;
}

export function describeStorm(
  starts: [Occurrence, ...Occurrence[]],
  noun: string,
  peak: number,
  minutes: number,
): string {
  const whole = `${countOf(starts.length, noun)} started in ${formatDuration(lastOf(starts).at - starts[0].at)}`;
  return peak < starts.length * 0.9
    ? `${whole}, up to ${formatCount(peak)} within ${countOf(minutes, 'minute')}.`
    : `${whole}.`;
}

/** An agent shows as a thread, and as the call that started it. A channel may give only one, so the fuller counts. */
export const agentStorm: Detector<'spawn-storm', Occurrence & { call: boolean }> = {
  load: (db, sessions, { agents }) =>
    rowsOf(
      db,
      sql`select id, session, thread, at::float8, call from (
            select *, count(*) over (partition by session, call) as starts from (
              select session || '/' || thread as id, session, thread, at, false as call
              from ${threadStarts(sessions)} starts where thread <> ''
              union all
              select id, session, thread, at, true from ${componentUses} used
              where ${among(sessions)} and kind = 'agent' and not exists (
                select from ${toolCalls} made where made.id = used.id and outcome not in ('ok', 'noResult'))
            ) seen
          ) counted where starts >= ${agents}`,
    ),
  judge(seen, { agents, minutes }) {
    const series = (calls: boolean): Occurrence[] => seen.filter(({ call }) => call === calls);
    const byThread = burstOf(series(false), minutes * MINUTE_MS, agents);
    const byCall = burstOf(series(true), minutes * MINUTE_MS, agents);
    const { events, peak } = byCall.events.length > byThread.events.length ? byCall : byThread;
    if (!isFilled(events)) return null;
    return { events, severity: 'critical', title: 'Agent storm', text: describeStorm(events, 'agent', peak, minutes) };
  },
};
