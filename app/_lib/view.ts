import type { Status } from '@/lib/core/answers';
import { dayAt, type Period, previousPeriod } from '@/lib/core/calendar';
import { isTimeUnit, parseQuery, type Query } from '@/lib/core/query';
import { keysOf } from './labels';
import type { Place } from './links';
import { readChoice } from './params';
import { earlierDay, laterDay, PRESETS, type PresetName } from './periods';

/** What a URL asks to see. */
export interface View extends Place {
  query: Query;
  /** Absent for a custom range. */
  preset?: PresetName;
  /** The days that charts cover. The stored history closes a query's open ends. */
  span: Period;
  /** The first and last day with data. */
  history: Period | null;
  /** Null when there is nothing to compare with, or the comparison is off. */
  previous: (Query & Period) | null;
  comparable: boolean;
  today: string;
  now: number;
}

function defaultPreset(today: string, history: Period | null): PresetName {
  const recent = PRESETS['30d'].period?.(today);
  return history && recent && (history.to < recent.from || history.from > recent.to) ? 'all' : '30d';
}

function spanOf({ from, to }: Query, history: Period): Period {
  const first = from ?? earlierDay(history.from, to ?? history.from);
  return { from: first, to: to ?? laterDay(first, history.to) };
}

export function resolveView(place: Place, status: Pick<Status, 'timeZone' | 'firstAt' | 'lastAt'>, now: number): View {
  const asked = parseQuery(place.params, status.timeZone);
  const today = dayAt(now, asked.tz);
  const { firstAt, lastAt } = status;
  const history = firstAt && lastAt ? { from: dayAt(firstAt, asked.tz), to: dayAt(lastAt, asked.tz) } : null;

  const filtersTime = Object.keys(asked.filters).some(isTimeUnit);
  const named = readChoice(place, 'period', keysOf(PRESETS));
  const preset = asked.from || asked.to ? undefined : (named ?? (filtersTime ? 'all' : defaultPreset(today, history)));
  const query = { ...asked, ...(preset && PRESETS[preset].period?.(today)) };
  const span = spanOf(query, history ?? { from: today, to: today });

  const comparable = Boolean(query.from && query.to) && !filtersTime;
  const compared = readChoice(place, 'compare', ['on', 'off']) !== 'off' && comparable;
  const previous = compared ? { ...query, ...previousPeriod(span) } : null;
  return { ...place, query, preset, span, history, previous, comparable, today, now };
}

/** For a page that shows no changes against an earlier period. */
export const uncompared = (view: View): View => ({ ...view, previous: null, comparable: false });
