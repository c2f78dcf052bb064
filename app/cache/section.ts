import type { Measures } from '@/lib/core/answers';
import { formatMoney } from '@/lib/core/format';
import type { Report, ReportData } from '../_components/report/report';
import type { Stat } from '../_components/ui/stats';
import { relativeChange } from '../_lib/change';
import { formatCost, isUnpriced, orUnknown } from '../_lib/measures';

export const CACHE_SECTION = {
  title: 'Cache',
  costs: true,
  subPages: [
    ['/cache', 'Causes'],
    ['/cache/misses', 'Misses'],
    ['/cache/lifetime', 'Lifetime'],
    ['/cache/hit-rate', 'Hit rate'],
  ],
} satisfies Partial<Report>;

function saving(measures: Measures | null): number | null {
  return !measures || isUnpriced(measures) || measures.cacheHitRate === null ? null : measures.cacheSavedUsd;
}

export function savedStat({ totals, before }: ReportData): Stat {
  const saved = saving(totals);
  return {
    label: 'Saved, estimated',
    value: orUnknown(saved, formatMoney),
    note: saved !== null && `${formatCost(totals.costUsd + saved, totals)} without a cache`,
    method:
      'What the priced requests would have cost with every prompt token at the uncached rate, less what they did cost. Writing to the cache costs extra, so the saving is negative where writes went unread.',
    change: relativeChange(saved, saving(before)),
  };
}
