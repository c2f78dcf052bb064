import { expect, test } from 'vitest';
import { describeLimit, describeWindow } from '@/lib/core/alerts/plan-windows';

test.each([
  [300, '5 hours', '5-hour limit'],
  [299, '5 hours', '5-hour limit'],
  [10_080, '7 days', '7-day limit'],
  [10_079, '7 days', '7-day limit'],
  [90, '90 minutes', '90-minute limit'],
])('a window of %i minutes is %s', (minutes, window, limit) => {
  expect([describeWindow(minutes), describeLimit(minutes)]).toEqual([window, limit]);
});
