import { expect, test, vi } from 'vitest';
import { alertBench, DAY, HOUR, MINUTE, NOW, session, spending, times } from './support';

const { service, add, list, told, rows, totals } = await alertBench();

const budget = (settings: object, more = {}) =>
  service.saveAlertRule(undefined, {
    kind: 'budget',
    name: 'Shop',
    settings: { forecast: false, ...settings },
    ...more,
  });
const spend = async (usd: number, at: number) => {
  await add({ requests: [spending(usd, at)] });
  return (await told(at)).map(({ title, severity }) => `${severity} ${title}`);
};

test('each threshold notifies once, and the next period starts afresh', async () => {
  await budget({ usd: 10, period: 'day' });
  expect(await spend(4.9, NOW)).toEqual([]);
  expect(await spend(0.1, NOW + MINUTE)).toEqual(['info Shop: 50% of the limit reached']);
  expect(await spend(1, NOW + HOUR)).toEqual([]);
  expect(await spend(5, NOW + 2 * HOUR)).toEqual(['critical Shop: limit reached']);
  expect(await spend(1, NOW + 9 * HOUR)).toEqual([]);
  expect(await told(NOW + 12 * HOUR)).toMatchObject([{ resolved: true, costUsd: 12 }]);
  expect(await spend(8, NOW + DAY)).toEqual(['warning Shop: 80% of the limit reached']);
  expect(await list('budget')).toMatchObject([{ state: 'firing' }, { state: 'resolved' }]);
});

test('old spend is listed, and the first new request tells of it', async () => {
  await budget({ usd: 10 });
  await add({ requests: [spending(12, NOW - 40 * DAY), spending(12, NOW - DAY)] });
  expect(await told()).toEqual([]);
  expect(await list('budget')).toMatchObject([{ state: 'firing' }, { state: 'resolved' }]);
  expect(await spend(1, NOW)).toEqual(['critical Shop: limit reached']);
});

test('a raised limit can be reached anew', async () => {
  const { id } = await budget({ usd: 5, thresholds: [100] });
  expect(await spend(6, NOW)).toHaveLength(1);
  await service.saveAlertRule(id, { settings: { usd: 10 } });
  expect(await told()).toMatchObject([{ resolved: true }]);
  expect(await spend(6, NOW + HOUR)).toEqual(['critical Shop: limit reached']);
});

test('a budget agrees with usage in its scope and the team’s zone, across a change of clocks', async () => {
  await rows(`update harnessmeter.team_settings set time_zone = 'America/New_York'`);
  await budget({ usd: 100, period: 'week' }, { scope: { project: ['shop'] } });
  const hourly = (id: string) =>
    times(80, (n) => spending(0.25, Date.UTC(2026, 9, 25) + n * 3 * HOUR + HOUR, { session: id }));
  await add({
    sessions: [session('s'), session('other', { project: 'blog' })],
    requests: [...hourly('s'), ...hourly('other')],
  });
  const [row] = await service.budgets(Date.UTC(2026, 10, 2, 5) - 1);
  expect(row).toMatchObject({
    label: '2026-W44',
    startsAt: '2026-10-26T04:00:00.000Z',
    endsAt: '2026-11-02T05:00:00.000Z',
  });
  expect(row.spentUsd).toBe(57 * 0.25);
  expect((await totals(row.path.slice(2))).costUsd).toBe(row.spentUsd);
});

test('the forecast follows the hours of the week, and warns once', async () => {
  const weekdays = times(40, (n) => NOW - 2 * HOUR - n * DAY).filter(
    (at) => ![0, 6].includes(new Date(at).getUTCDay()),
  );
  await add({ requests: weekdays.map((at) => spending(10, at)) });
  await budget({ usd: 200, thresholds: [100], forecast: true });
  // December 2026 has 23 weekdays, and 12 have been.
  expect(await service.budgets()).toMatchObject([{ spentUsd: 120, forecastUsd: 230, forecastWeeks: 4 }]);
  expect(await spend(1, NOW)).toEqual(['warning Shop: on course to be exceeded']);
  expect(await spend(1, NOW + HOUR)).toEqual([]);
  await spend(100, NOW + 2 * HOUR);
  expect(await list('budget')).toMatchObject([
    { title: 'Shop: limit reached' },
    { state: 'resolved', withdrawn: false },
  ]);
});

test('with under a week of history the pace is extended, but not from a period’s first hours', async () => {
  await budget({ usd: 100, period: 'day', forecast: true });
  await add({ requests: [spending(6, NOW - 11 * HOUR)] });
  expect(await service.budgets(NOW - 10 * HOUR)).toMatchObject([{ forecastUsd: null }]);
  vi.setSystemTime(NOW - 1);
  expect(await service.budgets()).toMatchObject([{ forecastUsd: 12, forecastWeeks: 0 }]);
});

test('a list that starts within a past period counts all of that period', async () => {
  await budget({ usd: 10, period: 'month', thresholds: [100] });
  await add({ requests: [spending(6, Date.UTC(2026, 8, 2)), spending(6, Date.UTC(2026, 8, 25))] });
  expect(await list('budget', 'from=2026-09-20')).toMatchObject([{ state: 'resolved', costUsd: 12 }]);
  expect(await list('budget', 'from=2026-10-20')).toEqual([]);
  expect(await rows('select withdrawn from harnessmeter.alerts')).toEqual([{ withdrawn: false }]);
});
