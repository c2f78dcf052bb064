import { describe, expect, test } from 'vitest';
import { placeOf, type SearchParams } from '@/app/_lib/links';
import { stepPeriod, unitFor } from '@/app/_lib/periods';
import { buildSeries, type SeriesPoint } from '@/app/_lib/series';
import { resolveView, type View } from '@/app/_lib/view';

const NOW = Date.parse('2026-12-15T20:30:00Z');

function viewOf(params: SearchParams, lastAt = '2026-12-14T10:00:00Z'): View {
  return resolveView(placeOf('/', params), { timeZone: 'UTC', firstAt: '2026-03-10T10:00:00Z', lastAt }, NOW);
}

describe('the period', () => {
  test('is the last 30 days, compared with the 30 before', () => {
    const { query, previous } = viewOf({ model: 'm' });
    expect(query).toEqual({ from: '2026-11-16', to: '2026-12-15', tz: 'UTC', filters: { model: ['m'] } });
    expect(previous).toEqual({ ...query, from: '2026-10-17', to: '2026-11-15' });
    expect(viewOf({ compare: 'off' }).previous).toBeNull();
  });

  test('is all time when only older data exists, unless the URL says otherwise', () => {
    const old = '2026-11-15T23:59:00Z';
    const view = viewOf({}, old);
    expect(view).toMatchObject({ preset: 'all', previous: null, span: { from: '2026-03-10', to: '2026-11-15' } });
    expect(view.query.from).toBeUndefined();
    expect(viewOf({ period: '30d' }, old).preset).toBe('30d');
    expect(viewOf({}, '2026-11-16T00:00:00Z').preset).toBe('30d');
  });

  test('takes today from the chosen zone', () => {
    expect(viewOf({ period: 'today', tz: 'Asia/Seoul' }).span).toEqual({ from: '2026-12-16', to: '2026-12-16' });
  });

  test('never runs backwards when one end is open', () => {
    expect(viewOf({ to: '2026-01-01' }).span).toEqual({ from: '2026-01-01', to: '2026-01-01' });
    expect(viewOf({ from: '2027-01-01' }).span).toEqual({ from: '2027-01-01', to: '2027-01-01' });
  });

  test('is not compared under a filter on time, which the previous period cannot meet', () => {
    expect(viewOf({ period: '7d', hour: '2026-12-14T10:00' }).previous).toBeNull();
  });

  test('must be a known one', () => {
    expect(() => viewOf({ period: 'constructor' })).toThrow('not a valid period');
  });

  test('steps by its length, or by calendar months', () => {
    expect(stepPeriod({ from: '2026-12-01', to: '2026-12-07' }, 1)).toEqual({ from: '2026-12-08', to: '2026-12-14' });
    expect(stepPeriod({ from: '2026-03-01', to: '2026-03-31' }, -1)).toEqual({ from: '2026-02-01', to: '2026-02-28' });
  });

  test('has coarser buckets as it grows', () => {
    const units = ['01-02', '01-03', '06-30', '12-31'].map((day) => unitFor({ from: '2026-01-01', to: `2026-${day}` }));
    expect(units).toEqual(['hour', 'day', 'week', 'month']);
  });
});

describe('a series', () => {
  function seriesOf(params: SearchParams, current: Record<string, number> = {}): SeriesPoint[] {
    const readings = new Map(Object.entries(current).map(([label, value]) => [label, { value, text: '' }]));
    return buildSeries(viewOf(params), { current: readings, previous: readings, idle: { value: 0, text: '' } });
  }

  test('fills gaps, pairs with the previous period and marks the running bucket', () => {
    const points = seriesOf({ period: '7d' }, { '2026-12-10': 5, '2026-12-02': 7 });
    expect(points.map((point) => point.value)).toEqual([0, 5, 0, 0, 0, 0, 0]);
    expect(points[0]?.previous).toMatchObject({ value: 7, title: 'Wed, Dec 2' });
    expect(points.map((point) => point.running).indexOf(true)).toBe(6);
    expect(points[1]?.href).toBe('/?from=2026-12-10&to=2026-12-10');
  });

  test('pairs each day with the same weekday', () => {
    expect(seriesOf({ period: '30d' })[0]).toMatchObject({ title: 'Mon, Nov 16', previous: { title: 'Mon, Oct 12' } });
  });

  test('leaves the days before any data unknown in the comparison', () => {
    const earlier = seriesOf({ from: '2026-03-15', to: '2026-03-21' }).map((point) => point.previous?.value);
    expect(earlier.slice(0, 3)).toEqual([null, null, 0]);
  });

  test('leaves hours still to come unknown', () => {
    const values = seriesOf({ period: 'today' }).map((point) => point.value);
    expect(values.slice(20)).toEqual([0, null, null, null]);
  });

  test('counts the hour that daylight saving repeats once', () => {
    const points = seriesOf({ from: '2026-10-25', to: '2026-10-25', tz: 'Europe/Berlin' }, { '2026-10-25T02:00': 3 });
    expect(points.filter((point) => point.value === 3)).toHaveLength(1);
  });

  test('keeps a partial week inside the period', () => {
    expect(seriesOf({ from: '2026-07-01', to: '2026-12-01' })[0]?.href).toBe('/?from=2026-07-01&to=2026-07-05');
  });
});
