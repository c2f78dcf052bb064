import { expect, test } from 'vitest';
import { amountAxis, rateAxis } from '@/app/_lib/axis';

test('an axis ends at the first round tick that holds the data', () => {
  expect(amountAxis(10.01, false).ticks).toEqual([0, 5, 10, 15]);
  expect(amountAxis(0.29, false).ticks).toEqual([0, 0.1, 0.2, 0.3]);
  expect(amountAxis(1_000_000, true).domain).toEqual([0, 1_000_000]);
});

test('counts get whole ticks, even when there are none', () => {
  expect(amountAxis(2, true).ticks).toEqual([0, 1, 2]);
  expect(amountAxis(0, true).ticks).toEqual([0, 1]);
});

test('a rate axis starts below its lowest point', () => {
  expect([0.93, 0.79, 0.1].map((lowest) => rateAxis(lowest).domain[0])).toEqual([0.8, 0.6, 0]);
});
