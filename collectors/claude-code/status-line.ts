// What only the status line tells: the client's total while the session still runs, and the plan's rate limits.

import { MINUTE_MS } from '@/lib/core/durations';
import { count, nanoDollars, object, time } from '../fields';
import type { Json } from '../format';
import { LIMIT_WINDOW_MINUTES } from './hook-strip';
import { CLIENT, type Transcript } from './transcript';

const MOST_PERCENT = 1000;

export function readStatusLine(transcript: Transcript, session: string, at: number, input: Json): void {
  const { facts, person } = transcript.context;
  transcript.describeSession(session, { reportedNanoUsd: nanoDollars(object(input.cost).total_cost_usd) });

  for (const [window, windowMinutes] of Object.entries(LIMIT_WINDOW_MINUTES)) {
    const { used_percentage: used, resets_at: seconds } = object(object(input.rate_limits)[window]);
    const resetsAt = time(Math.round(Number(seconds) / 60) * MINUTE_MS);
    if (resetsAt === null || count(used, MOST_PERCENT) === null) continue;
    const usedPercent = used as number;
    facts.add('planLimits', { client: CLIENT, person: person ?? '', windowMinutes, resetsAt, usedPercent, at });
  }
}
