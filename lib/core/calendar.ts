import { DateTime, IANAZone } from 'luxon';
import type { Period } from './answers';
import { TIME_UNITS } from './dimensions';
import { DAY_MS } from './durations';
import { UserError } from './errors';

export type { Period };
export { TIME_UNITS };
export type TimeUnit = (typeof TIME_UNITS)[number];

/** Every zone's offset is a multiple of this, so a slot never straddles a local midnight. */
export const SLOT_MS = 15 * 60_000;
const MOST_BUCKETS = 20_000;

/** One hour, day, ISO week or month in some zone. `end` is exclusive. */
export interface Bucket {
  label: string;
  start: number;
  end: number;
}

const LABELS: Record<TimeUnit, string> = {
  hour: "yyyy-MM-dd'T'HH':00'",
  day: 'yyyy-MM-dd',
  week: "kkkk-'W'WW",
  month: 'yyyy-MM',
};
const EXAMPLES: Record<TimeUnit, string> = {
  hour: '2026-12-31T09:00',
  day: '2026-12-31',
  week: '2026-W52',
  month: '2026-12',
};
// A fixed locale keeps digits ASCII and spares a slow look-up of the system's.
const LOCALE = 'en-US';

export function checkZone(zone: string): string {
  if (zone === 'UTC' || IANAZone.isValidZone(zone)) return zone;
  throw new UserError(`"${zone}" is not a time zone. Use a name such as Europe/Berlin or UTC.`);
}

function bucketFrom(first: DateTime, unit: TimeUnit): Bucket {
  const label = first.toFormat(LABELS[unit]);
  // startOf again: where daylight saving skips midnight, a day starts at 01:00 and the next one does not.
  const next = first.plus({ [unit]: 1 }).startOf(unit);
  let [start, end] = [first.toMillis(), next.toMillis()];

  // Where the clock goes back, a local time names two instants, and luxon may have picked either.
  const holds = (at: number): boolean =>
    DateTime.fromMillis(at, { zone: first.zone, locale: LOCALE }).toFormat(LABELS[unit]) === label;
  while (holds(start - 1)) start -= SLOT_MS;
  while (holds(end)) end += SLOT_MS;
  while (end > start && !holds(end - 1)) end -= SLOT_MS;
  return { label, start, end };
}

export function bucketNamed(label: string, unit: TimeUnit, zone: string): Bucket {
  const start = DateTime.fromFormat(label, LABELS[unit], { zone, locale: LOCALE });
  if (!start.isValid) throw new UserError(`"${label}" is not a valid ${unit}. Write it like ${EXAMPLES[unit]}.`);
  return bucketFrom(start, unit);
}

export function bucketAt(at: number, unit: TimeUnit, zone: string): Bucket {
  return bucketFrom(DateTime.fromMillis(at, { zone, locale: LOCALE }).startOf(unit), unit);
}

/** The day that an instant falls on. It also takes an instant as answers give it. */
export function dayAt(at: number | string, zone: string): string {
  return bucketAt(new Date(at).getTime(), 'day', zone).label;
}

// Zone arithmetic is slow, and every read by day asks for the same days again.
const knownBuckets = new Map<string, Bucket>();

function bucketStartingAt(start: number, unit: TimeUnit, zone: string): Bucket {
  const key = `${zone} ${unit} ${start}`;
  if (knownBuckets.size > 5 * MOST_BUCKETS) knownBuckets.clear();
  const bucket = knownBuckets.get(key) ?? bucketFrom(DateTime.fromMillis(start, { zone, locale: LOCALE }), unit);
  knownBuckets.set(key, bucket);
  return bucket;
}

/** The consecutive buckets that cover `first` to `last`, both included. An hour that repeats is one bucket. */
export function bucketsBetween(first: number, last: number, unit: TimeUnit, zone: string): Bucket[] {
  const buckets = new Map<string, Bucket>();
  for (let next = bucketAt(first, unit, zone).start; next <= last; ) {
    if (buckets.size >= MOST_BUCKETS) {
      throw new UserError(`That is more than ${MOST_BUCKETS} ${unit}s. Choose a shorter period or a longer unit.`);
    }
    const { label, start, end } = bucketStartingAt(next, unit, zone);
    next = Math.max(end, next + SLOT_MS);
    buckets.set(label, { label, start: buckets.get(label)?.start ?? start, end: next });
  }
  return [...buckets.values()];
}

export function bucketsOf(period: Period, unit: TimeUnit, zone: string): Bucket[] {
  const first = bucketNamed(period.from, 'day', zone).start;
  return bucketsBetween(first, bucketNamed(period.to, 'day', zone).end - 1, unit, zone);
}

export function addDays(day: string, days: number): string {
  return DateTime.fromISO(day, { zone: 'UTC', locale: LOCALE }).plus({ days }).toFormat(LABELS.day);
}

export function daysIn(period: Period): number {
  return (Date.parse(period.to) - Date.parse(period.from)) / DAY_MS + 1;
}

/** As many days, ending the day before. */
export function previousPeriod(period: Period): Period {
  return { from: addDays(period.from, -daysIn(period)), to: addDays(period.from, -1) };
}
