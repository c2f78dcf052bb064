import { MINUTE_MS } from '@/lib/core/durations';
import { count, object, time } from '../../fields';
import type { Json } from '../../format';
import { CLIENT } from '../threads';
import type { Rollout } from './rollout';

const MOST_PERCENT = 1000;

function resetOf({ resets_at: at, resets_in_seconds: wait }: Json, now: number): number | null {
  if (typeof wait === 'number') return time(now + wait * 1000);
  return time(typeof at === 'number' ? at * 1000 : at);
}

export function readLimits({ context, at }: Rollout, limits: Json): void {
  // Other ids are the allowances of single models, and would pass for the plan's.
  if (at === null || (limits.limit_id ?? CLIENT) !== CLIENT) return;
  for (const window of [limits.primary, limits.secondary].map(object)) {
    const [windowMinutes, reset, usedPercent] = [
      count(window.window_minutes),
      resetOf(window, at),
      window.used_percent,
    ];
    if (!windowMinutes || reset === null) continue;
    if (typeof usedPercent !== 'number' || usedPercent < 0 || usedPercent > MOST_PERCENT) continue;
    const resetsAt = Math.round(reset / MINUTE_MS) * MINUTE_MS;
    const person = context.person ?? '';
    context.facts.add('planLimits', { client: CLIENT, person, windowMinutes, resetsAt, usedPercent, at });
  }
}
