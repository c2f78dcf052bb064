// What only the status line tells: the client's total while the session still runs, and the plan's rate limits.

import { nanoDollars, object } from '../fields';
import type { Json } from '../format';
import { addPlanLimit } from '../plan-limits';
import { LIMIT_WINDOW_MINUTES } from './hook-strip';
import { CLIENT, type Transcript } from './transcript';

export function readStatusLine(transcript: Transcript, session: string, at: number, input: Json): void {
  transcript.describeSession(session, { reportedNanoUsd: nanoDollars(object(input.cost).total_cost_usd) });

  for (const [window, windowMinutes] of Object.entries(LIMIT_WINDOW_MINUTES)) {
    const { used_percentage: usedPercent, resets_at: seconds } = object(object(input.rate_limits)[window]);
    addPlanLimit(transcript.context, CLIENT, { at, windowMinutes, resetsAt: Number(seconds) * 1000, usedPercent });
  }
}
