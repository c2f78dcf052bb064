import { afterEach, expect, test, vi } from 'vitest';
import { advanceLine, lineFor } from '@/lib/care/line';
import { DAY_MS } from '@/lib/core/durations';
import { forgetMachines } from '@/lib/identity/machines';
import { REDATED } from '@/lib/ingest/future';
import { inventory } from '../../support/harnesses';
import { batchOf, testService } from '../../support/service';
import { described, keyOf, request, work } from '../../support/uploaders';

const { service, database, rows, totals, empty } = await testService();
const { db } = database;
const NOW = Date.now();
const day = (days: number) => NOW + days * DAY_MS;
const times = async () => (await rows('select at::float8 from harnessmeter.requests order by id')).map(({ at }) => at);

async function workOn(days: number[]) {
  const requests = days.map((each) => request(`req_${each}`, 'long', { at: day(each) }));
  await service.ingest(batchOf({ sessions: [described('long', null)], requests }));
  await service.settle();
}

afterEach(async () => {
  vi.useRealTimers();
  await empty();
});

test('the retention line keeps up with the days, but moves only two for a leap of the clock', async () => {
  await advanceLine(db, NOW, 30);
  expect(await advanceLine(db, day(1))).toBe(lineFor(30, day(1)));
  for (const _ of ['leap', 'an hour later']) expect(await advanceLine(db, day(4000))).toBe(lineFor(30, day(3)));
  expect(await advanceLine(db, day(2))).toBe(lineFor(30, day(3)));
  expect(await advanceLine(db, day(4))).toBe(lineFor(30, day(4)));
});

test('the line catches up at once after a break in which there was work', async () => {
  await advanceLine(db, day(-14), 30);
  await workOn([-13, -12, -11, -8, -7, -6]);
  expect(await advanceLine(db, NOW)).toBe(lineFor(30, NOW));
});

test('a line that a wrong clock drew in the future refuses nothing, and comes back', async () => {
  await service.setRetention(30, day(4000));
  await workOn([0]);
  expect((await totals()).requests).toBe(1);
  expect(await advanceLine(db, NOW)).toBe(lineFor(30, NOW));
});

test.each([
  ['before this release', Date.UTC(2021, 0)],
  ['before the stored work', day(10)],
])('a clock that was put back to %s does not hold the line back once it is right', async (_when, wrong) => {
  vi.setSystemTime(day(200));
  await workOn([160]);
  await advanceLine(db, day(200), 30);
  expect(await advanceLine(db, wrong)).toBeLessThan(wrong);
  expect(await advanceLine(db, day(201))).toBe(lineFor(30, day(201)));
});

test('work dated years ahead counts at its arrival, in its order, and stays there when sent again', async () => {
  vi.setSystemTime(NOW);
  const requests = [day(900), day(900) + 5000, day(3)].map((at, index) => request(`req_${index}`, 'a', { at }));
  await service.ingest(batchOf({ requests }));
  vi.setSystemTime(NOW + 60_000);
  await service.ingest(batchOf({ requests }));
  expect(await times()).toEqual([NOW - 5000, NOW, day(3)]);
  expect((await service.coverage()).refused).toMatchObject([{ reason: REDATED }]);
});

test("dates are kept when it is the server's clock that is behind", async () => {
  vi.setSystemTime(day(100));
  await workOn([97]);
  for (const [index, wrong] of [day(10), Date.UTC(2021, 0)].entries()) {
    vi.setSystemTime(wrong);
    await service.ingest(work('b', [`req_z${index}`], null, { at: day(100 + 200 * index) }));
  }
  expect(await times()).toEqual([day(97), day(100), day(300)]);
});

test('a scan made while the clock was ahead does not outrank later ones', async () => {
  for (const scannedAt of [day(900), NOW]) await service.storeInventory(inventory({ scannedAt }));
  expect(await rows('select scanned_at::float8 as at from harnessmeter.inventories')).toEqual([{ at: NOW }]);
});

test('a machine is forgotten after sixty days of work without it, whatever the clock says, and its data stays', async () => {
  const names = async () => (await service.machines()).flatMap(({ key }) => key ?? []);
  vi.setSystemTime(day(-70));
  await service.ingest(work('old', ['req_old'], null, { at: day(-70) }), keyOf(null, 'runner'));
  vi.useRealTimers();
  await service.noteMachine(keyOf(null, 'laptop'));
  await workOn(Array.from({ length: 50 }, (_, index) => -index));
  await forgetMachines(db, day(4000));
  expect(await names()).toEqual(['runner', 'laptop']);
  await workOn(Array.from({ length: 10 }, (_, index) => -50 - index));
  await forgetMachines(db, NOW);
  expect([await names(), (await totals()).requests]).toEqual([['laptop'], 61]);
});
