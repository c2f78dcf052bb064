import { addDays, type Bucket, bucketsOf, dayAt, daysIn, type Period, type TimeUnit } from '@/lib/core/calendar';
import { countOf } from '@/lib/core/format';
import type { Query } from '@/lib/core/query';
import { formatInstant, formatPeriod } from './dates';
import { linkHere, linkTo } from './links';
import { earlierDay, laterDay, periodChanges, unitFor } from './periods';
import type { View } from './view';

/** One bucket's measure. A null value is unknown, and leaves a gap. */
export interface Reading {
  value: number | null;
  text: string;
  note?: string;
}

export interface SeriesPoint extends Reading {
  tick: string;
  title: string;
  href: string;
  running: boolean;
  previous: (Reading & { title: string }) | null;
}

/** Readings by bucket label, and the reading of a bucket in which nothing happened. */
export interface Readings {
  current: Map<string, Reading>;
  previous: Map<string, Reading> | null;
  idle: Reading;
}

function daysOf(bucket: Bucket, within: Period, zone: string): Period {
  const [from, to] = [dayAt(bucket.start, zone), dayAt(bucket.end - 1, zone)];
  return { from: laterDay(from, within.from), to: earlierDay(to, within.to) };
}

function titleOf(bucket: Bucket, unit: TimeUnit, within: Period, zone: string): string {
  if (unit === 'hour') return formatInstant(bucket.start, 'dayTime', zone);
  if (unit === 'day') return formatInstant(bucket.start, 'weekday', zone);
  return formatPeriod(daysOf(bucket, within, zone));
}

/** What a chart sets its buckets against. */
export interface Backdrop {
  label: string;
  query: Query & Period;
}

/**
 * Days pair with the same weekday, or weekends would face working days. Weeks and months pair with nothing, because
 * the previous period cuts them elsewhere.
 */
export function backdropOf({ previous, span }: View): Backdrop | null {
  const unit = unitFor(span);
  if (!previous || (unit !== 'hour' && unit !== 'day')) return null;
  if (unit === 'hour' || daysIn(span) % 7 === 0) return { label: 'Previous period', query: previous };
  const weeks = Math.ceil(daysIn(span) / 7);
  const query = { ...previous, from: addDays(span.from, -7 * weeks), to: addDays(span.to, -7 * weeks) };
  return { label: `Same weekday, ${countOf(weeks, 'week')} earlier`, query };
}

export function buildSeries(view: View, readings: Readings): SeriesPoint[] {
  const { span, now } = view;
  const previous = backdropOf(view)?.query;
  const zone = view.query.tz;
  const unit = unitFor(span);
  const earlier = previous ? bucketsOf(previous, unit, zone) : [];
  const hourStyle = span.from === span.to ? 'time' : 'dayTime';
  const tickStyle = ({ hour: hourStyle, day: 'day', week: 'day', month: 'month' } as const)[unit];

  return bucketsOf(span, unit, zone).map((bucket, index) => {
    const pair = earlier[index];
    const unrecorded = pair && view.history && dayAt(pair.start, zone) < view.history.from;
    const absentBefore = unrecorded ? { value: null, text: 'No data' } : readings.idle;
    const absent = bucket.start > now ? { value: null, text: 'Still to come' } : readings.idle;
    return {
      ...(readings.current.get(bucket.label) ?? absent),
      tick: formatInstant(bucket.start, tickStyle, zone),
      title: titleOf(bucket, unit, span, zone),
      href:
        unit === 'hour'
          ? linkTo(view, '/sessions', { hour: bucket.label })
          : linkHere(view, periodChanges(daysOf(bucket, span, zone))),
      running: bucket.start <= now && now < bucket.end,
      previous:
        pair && previous
          ? { ...(readings.previous?.get(pair.label) ?? absentBefore), title: titleOf(pair, unit, previous, zone) }
          : null,
    };
  });
}
