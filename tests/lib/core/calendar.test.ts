import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bucketAt, bucketNamed, bucketsBetween, previousPeriod, SLOT_MS, TIME_UNITS } from '@/lib/core/calendar';
import { parseDimensions, parseQuery, queryParams } from '@/lib/core/query';

const HOUR = 3_600_000;
const ZONES = [
  'UTC',
  'Europe/Berlin',
  'America/Santiago',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'Pacific/Chatham',
  'America/Havana',
];

test.each([
  ['2026-03-29', 'Europe/Berlin', 23],
  ['2026-10-25', 'Europe/Berlin', 25],
  ['2026-09-06', 'America/Santiago', 23],
  ['2026-11-01', 'America/Havana', 25],
  ['2026-10-04', 'Australia/Lord_Howe', 23.5],
])('%s in %s has %d hours', (day, zone, hours) => {
  const { start, end } = bucketNamed(day, 'day', zone);
  expect((end - start) / HOUR).toBe(hours);
});

test('weeks are ISO weeks, also across a year end', () => {
  expect(bucketAt(Date.UTC(2027, 0, 2), 'week', 'UTC')).toEqual({
    label: '2026-W53',
    start: Date.UTC(2026, 11, 28),
    end: Date.UTC(2027, 0, 4),
  });
});

test('buckets tile time on slot boundaries, and each day is the one that Intl names', () => {
  const instant = fc.integer({ min: Date.UTC(2025, 0, 1), max: Date.UTC(2028, 0, 1) });
  fc.assert(
    fc.property(instant, fc.constantFrom(...ZONES), fc.constantFrom(...TIME_UNITS), (at, timeZone, unit) => {
      const buckets = bucketsBetween(at, at + (unit === 'hour' ? 20 : 200) * 24 * HOUR, unit, timeZone);
      const dayOf = new Intl.DateTimeFormat('en-CA', { timeZone }).format;
      for (const [index, { label, start, end }] of buckets.entries()) {
        expect(start % SLOT_MS).toBe(0);
        expect(start).toBe(buckets[index - 1]?.end ?? start);
        if (unit === 'day') expect([dayOf(start), dayOf(end - 1)]).toEqual([label, label]);
      }
    }),
    { numRuns: 60 },
  );
});

test('the previous period is as long and ends the day before', () => {
  expect(previousPeriod({ from: '2028-03-01', to: '2028-03-02' })).toEqual({ from: '2028-02-28', to: '2028-02-29' });
});

test.each([
  ['from=01/02/2026', /"01\/02\/2026" is not a valid day\. Write it like/],
  ['to=2026-02-30', /not a valid day/],
  ['from=2026-02-02&to=2026-02-01', /after it ends/],
  ['tz=Mars/Olympus', /not a time zone/],
  ['week=52', /not a valid week/],
  ['model=a%00b', /NUL/],
])('%s is refused with its cause', (text, message) => {
  expect(() => parseQuery(new URLSearchParams(text), 'UTC')).toThrow(message);
});

test('a query survives its URL', () => {
  const query = { from: '2026-01-01', to: undefined, tz: 'Asia/Kolkata', filters: { branch: ['a&b=c', 'ü/#'] } };
  expect(parseQuery(new URLSearchParams(`${queryParams(query)}`), 'UTC')).toEqual(query);
});

test('dimensions may be typed loosely, but not wrongly', () => {
  expect(parseDimensions(' Day, model,day,')).toEqual(['day', 'model']);
  expect(() => parseDimensions('colour')).toThrow(/"colour" is not a dimension/);
});
