import { expect, test } from 'vitest';
import { compactionPositions, thin } from '@/app/_lib/occupancy';
import type { CompactionRow } from '@/lib/core/answers';

test('a compaction falls between the turns around it, and never off the chart', () => {
  const at = (minute: number): string => new Date(minute * 60_000).toISOString();
  const points = [10, 20, 30].map((minute) => ({ at: at(minute), tokens: 1 }));
  const compactions = [5, 25, 35].map((minute) => ({ at: at(minute) }) as CompactionRow);
  expect(compactionPositions({ thread: 't', points, compactions })).toEqual([0, 1.5, 2]);
});

test('thinning keeps peaks', () => {
  expect(thin([1, 9, 2, 3, 4, 1, 8], 3)).toEqual([9, 3, 8]);
});
