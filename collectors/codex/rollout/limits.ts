import { count, object, time } from '../../fields';
import type { Json } from '../../format';
import { addPlanLimit } from '../../plan-limits';
import { CLIENT } from '../threads';
import type { Rollout } from './rollout';

function resetOf({ resets_at: at, resets_in_seconds: wait }: Json, now: number): number | null {
  if (typeof wait === 'number') return time(now + wait * 1000);
  return time(typeof at === 'number' ? at * 1000 : at);
}

export function readLimits({ context, at }: Rollout, limits: Json): void {
  // Other ids are the allowances of single models, and would pass for the plan's.
  if (at === null || (limits.limit_id ?? CLIENT) !== CLIENT) return;
  for (const window of [limits.primary, limits.secondary].map(object)) {
    addPlanLimit(context, CLIENT, {
      at,
      windowMinutes: count(window.window_minutes),
      resetsAt: resetOf(window, at),
      usedPercent: window.used_percent,
    });
  }
}
