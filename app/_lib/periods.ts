import { addDays, daysIn, type Period, previousPeriod, type TimeUnit } from '@/lib/core/calendar';
import type { Changes } from './links';

export interface Preset {
  label: string;
  key: string;
  /** Absent for all time. */
  period?: (today: string) => Period;
}

function lastDays(days: number): (today: string) => Period {
  return (today) => ({ from: addDays(today, 1 - days), to: today });
}

function monthOf(day: string, shift = 0): Period {
  const firstDay = (months: number): string => {
    const date = new Date(`${day.slice(0, 7)}-01`);
    date.setUTCMonth(date.getUTCMonth() + months);
    return date.toISOString().slice(0, 10);
  };
  return { from: firstDay(shift), to: addDays(firstDay(shift + 1), -1) };
}

const presets = {
  today: { label: 'Today', key: 'd', period: lastDays(1) },
  yesterday: { label: 'Yesterday', key: 'e', period: (today) => lastDays(1)(addDays(today, -1)) },
  '7d': { label: 'Last 7 days', key: 'w', period: lastDays(7) },
  '30d': { label: 'Last 30 days', key: 't', period: lastDays(30) },
  '90d': { label: 'Last 90 days', key: 'q', period: lastDays(90) },
  month: { label: 'Month to date', key: 'm', period: (today) => ({ from: monthOf(today).from, to: today }) },
  'last-month': { label: 'Last month', key: 'p', period: (today) => monthOf(today, -1) },
  '12m': { label: 'Last 12 months', key: 'l', period: (today) => ({ from: monthOf(today, -11).from, to: today }) },
  all: { label: 'All time', key: 'a' },
} satisfies Record<string, Preset>;
export type PresetName = keyof typeof presets;
export const PRESETS: Record<PresetName, Preset> = presets;

export function earlierDay(a: string, b: string): string {
  return a.localeCompare(b) < 0 ? a : b;
}

export function laterDay(a: string, b: string): string {
  return earlierDay(a, b) === a ? b : a;
}

export function unitFor(period: Period): TimeUnit {
  const days = daysIn(period);
  if (days <= 2) return 'hour';
  if (days <= 100) return 'day';
  return days <= 300 ? 'week' : 'month';
}

/** The neighbouring period. Calendar months step by months, whatever their lengths. */
export function stepPeriod(period: Period, step: -1 | 1, preset?: PresetName): Period {
  const month = monthOf(period.from);
  if (preset === 'month' || (period.from === month.from && period.to === month.to)) return monthOf(period.from, step);
  return step < 0 ? previousPeriod(period) : { from: addDays(period.to, 1), to: addDays(period.to, daysIn(period)) };
}

/** A new period also ends any filter on time, which would contradict it. */
export function periodChanges(period: Period | PresetName): Changes {
  const cleared = { period: null, from: null, to: null, hour: null, day: null, week: null, month: null };
  return typeof period === 'string' ? { ...cleared, period } : { ...cleared, ...period };
}
