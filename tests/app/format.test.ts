import { describe, expect, test } from 'vitest';
import { pointChange, relativeChange } from '@/app/_lib/change';
import { formatInstant, formatPeriod } from '@/app/_lib/dates';
import { formatCost } from '@/app/_lib/measures';
import { ceilingOf, describeOccupancy } from '@/lib/core/context/size';
import { formatBytes, formatCompact, formatDuration, formatMoney, formatPercent } from '@/lib/core/format';

describe('numbers', () => {
  test.each([
    [0, '$0.00'],
    [1234.567, '$1,234.57'],
    [0.0042, '$0.0042'],
    [0.00001, '<$0.0001'],
    [-3.5, '−$3.50'],
  ])('%d dollars read as %s', (usd, text) => {
    expect(formatMoney(usd)).toBe(text);
  });

  test('a share rounds to neither none nor all', () => {
    expect([0, 0.0001, 0.4567, 0.9999, 1].map(formatPercent)).toEqual(['0%', '<0.1%', '45.7%', '>99.9%', '100%']);
  });

  test('large numbers move to the next unit as they round', () => {
    expect([999, 999_999, 1_234_567].map(formatCompact)).toEqual(['999', '1M', '1.23M']);
    expect([0, 999, 999_999, 1_540_000].map(formatBytes)).toEqual(['0 B', '999 B', '1 MB', '1.54 MB']);
    expect([0, 59_600, 3_599_000, 9e7].map(formatDuration)).toEqual(['<1s', '1m', '1h 0m', '1d 1h']);
  });
});

describe('unknown is not zero', () => {
  test('a cost says when it leaves requests out', () => {
    expect(formatCost(2, { requests: 3, unpricedRequests: 0 })).toBe('$2.00');
    expect(formatCost(2, { requests: 3, unpricedRequests: 1 })).toBe('$2.00+');
    expect(formatCost(0, { requests: 3, unpricedRequests: 3 })).toBe('Unpriced');
  });

  test('occupancy prefers the reported window, names its measure and assumes none', () => {
    const of = (windowTokens: number | null, modelLimitTokens: number | null): string =>
      describeOccupancy(100_000, ceilingOf({ windowTokens, modelLimitTokens }));
    expect(of(200_000, 1_000_000)).toBe('50.0% of 200k reported window');
    expect(of(null, 1_000_000)).toBe('10.0% of 1M model limit');
    expect(of(null, null)).toBe('window unknown');
  });

  test('nothing is compared with an unknown', () => {
    expect(relativeChange(5, null)).toBeNull();
    expect(pointChange(null, 0.5)).toBeNull();
  });
});

test('amounts change in percent and rates in points', () => {
  expect(relativeChange(45, 90)).toEqual({ direction: 'down', text: '50%' });
  expect(pointChange(0.45, 0.9)).toEqual({ direction: 'down', text: '45.0 pts' });
  expect(relativeChange(3, 0)).toEqual({ direction: 'up', text: 'from 0' });
  expect(relativeChange(250, 10)).toEqual({ direction: 'up', text: '25×' });
  expect(relativeChange(1, -1)).toEqual({ direction: 'up', text: '200%' });
});

test('times follow the chosen zone, and days none', () => {
  expect(formatInstant('2026-12-31T18:45:00Z', 'dayTime', 'Asia/Kolkata')).toBe('Jan 1, 00:15');
  expect(formatPeriod({ from: '2026-12-04', to: '2027-01-02' })).toBe('Dec 4, 2026 – Jan 2, 2027');
  expect(formatPeriod({ from: '2026-12-01', to: '2026-12-01' })).toBe('Tue, Dec 1, 2026');
});
