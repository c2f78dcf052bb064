import { MINUTE_MS } from '@/lib/core/durations';
import { count, time } from './fields';
import type { AdapterContext } from './format';

const MOST_PERCENT = 1000;

interface Reading {
  at: number;
  windowMinutes: number | null;
  resetsAt: number | null;
  usedPercent: unknown;
}

/** A reading that lacks any part is passed over. */
export function addPlanLimit({ facts, person }: AdapterContext, client: string, reading: Reading): void {
  const { at, windowMinutes, usedPercent } = reading;
  const resetsAt = time(Math.round((reading.resetsAt ?? 0) / MINUTE_MS) * MINUTE_MS);
  if (!windowMinutes || resetsAt === null) return;
  if (typeof usedPercent !== 'number' || count(usedPercent, MOST_PERCENT) === null) return;
  facts.add('planLimits', { client, person: person ?? '', windowMinutes, resetsAt, usedPercent, at });
}
