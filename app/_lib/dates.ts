import type { Period } from '@/lib/core/calendar';
import { DAY_MS } from '@/lib/core/durations';

const STYLES = {
  day: { month: 'short', day: 'numeric' },
  weekday: { weekday: 'short', month: 'short', day: 'numeric' },
  date: { month: 'short', day: 'numeric', year: 'numeric' },
  month: { month: 'short', year: 'numeric' },
  time: { hour: '2-digit', minute: '2-digit' },
  clock: { hour: '2-digit', minute: '2-digit', second: '2-digit' },
  dayTime: { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' },
  dateTime: { month: 'short', day: 'numeric', year: 'numeric', hour: '2-digit', minute: '2-digit' },
  second: { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;
export type DateStyle = keyof typeof STYLES;

// Making a formatter costs about as much as a hundred uses of one.
const formatters = new Map<string, Intl.DateTimeFormat>();

export function formatInstant(at: string | number, style: DateStyle, timeZone: string): string {
  const key = `${style} ${timeZone.toLowerCase()}`;
  const formatter =
    formatters.get(key) ?? new Intl.DateTimeFormat('en-US', { ...STYLES[style], hourCycle: 'h23', timeZone });
  formatters.set(key, formatter);
  return formatter.format(new Date(at));
}

export function formatDay(day: string, style: DateStyle): string {
  return formatInstant(`${day}T00:00:00Z`, style, 'UTC');
}

export function formatPeriod({ from, to }: Period): string {
  if (from === to) return `${formatDay(from, 'weekday')}, ${from.slice(0, 4)}`;
  const sameYear = from.slice(0, 4) === to.slice(0, 4);
  return `${formatDay(from, sameYear ? 'day' : 'date')} – ${formatDay(to, 'date')}`;
}

/** The year is left out while it goes without saying. */
export function formatMoment(at: string, timeZone: string, now = Date.now()): string {
  const recent = Math.abs(now - Date.parse(at)) < 180 * DAY_MS;
  return formatInstant(at, recent ? 'dayTime' : 'dateTime', timeZone);
}
