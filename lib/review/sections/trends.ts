import type { ReviewFacts, TrendRow } from '@/lib/core/answers';
import { CAUSES } from '@/lib/core/cache/causes';
import type { Section } from '@/lib/core/document';
import { countOf, formatCompact, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { formatExtraCost } from '@/lib/core/partial-costs';
import { CONFUSION_LABELS, UNSEEN_CONFUSION } from '@/lib/core/tools/confusion-labels';
import { earlierName, pageFor, tableOf } from './words';

/** Null where a week has no sample. */
type Measure = (week: TrendRow) => string | null;

const ifKnown = (value: number | null, format: (value: number) => string): string | null =>
  value === null ? null : format(value);

function trendTable({ trend }: ReviewFacts, measures: Record<string, Measure>): Section['table'] {
  const rows = Object.entries(measures).map(([label, measure]) => ({
    cells: [label, ...trend.map((week) => (week.requests > 0 && measure(week)) || '–')],
  }));
  return tableOf(['Week', ...trend.map(({ week }) => week.slice(5))], 1, rows);
}

/** This week's value with the one before it, or null if this week has none. */
function against(review: ReviewFacts, measure: Measure): string | null {
  const [before, now] = review.trend.slice(-2).map(measure);
  if (!now || !before) return now ?? null;
  return `${now} (${before} in ${earlierName(review)})`;
}

export function cacheSection(review: ReviewFacts): Section {
  const hitRate: Measure = (week) => ifKnown(week.cacheHitRate, formatPercent);
  const rate = against(review, hitRate);
  const [worst] = review.cacheMisses;
  const cause = worst
    ? ` The costliest cause of misses was “${CAUSES[worst.cause].label}”: ${formatExtraCost(worst)} over ${countOf(worst.requests, 'request')}.`
    : '';
  return {
    title: 'Cache',
    path: pageFor(review, '/cache'),
    summary: rate ? `The hit rate was ${rate}.${cause}` : 'No request reported its use of the cache.',
    table: trendTable(review, {
      'Hit rate': hitRate,
      'Requests measured': (week) => formatCount(week.cacheKnownRequests),
      Misses: (week) => formatCount(week.misses.requests),
      'Extra cost of misses': (week) => formatExtraCost(week.misses),
    }),
  };
}

export function contextSection(review: ReviewFacts): Section {
  const median: Measure = (week) => ifKnown(week.medianPeakTokens, formatCompact);
  const peak = against(review, (week) => median(week)?.concat(' tokens') ?? null);
  const compactions = countOf(review.trend.at(-1)?.compactions ?? 0, 'compaction');
  return {
    title: 'Context',
    path: pageFor(review, '/context'),
    summary: peak ? `The median thread peaked at ${peak}. The week had ${compactions}.` : 'No thread had a turn.',
    table: trendTable(review, {
      'Median peak': median,
      '90th percentile': (week) => ifKnown(week.p90PeakTokens, formatCompact),
      Threads: (week) => formatCount(week.threads),
      Compactions: (week) => formatCount(week.compactions),
    }),
  };
}

export function confusionSection(review: ReviewFacts): Section {
  const share: Measure = (week) => ifKnown(shareOf(week.confusedCalls, week.toolCalls), formatPercent);
  const rate = against(review, share);
  const [worst] = review.confusion;
  const tools = [worst?.fromTool, worst?.toTool].filter(Boolean).join(' → ');
  const commonest = worst
    ? ` The commonest was “${CONFUSION_LABELS[worst.signal].title}”${tools && ` (${tools})`}, ${countOf(worst.count, 'time')}.`
    : '';
  return {
    title: 'Tool confusion',
    path: pageFor(review, '/tools'),
    summary: rate
      ? `The share of confused calls was ${rate}.${commonest}`
      : 'No tool call that could show it was recorded.',
    table: trendTable(review, {
      'Share confused': share,
      'Confused calls': (week) => formatCount(week.confusedCalls),
      'Tool calls': (week) => formatCount(week.toolCalls),
    }),
    method: UNSEEN_CONFUSION,
  };
}
