import type { CacheLifetimes, CacheMisses, CacheReuse, List, MissRow } from '@/lib/core/answers';
import { CAUSES, LIFETIME_LABELS } from '@/lib/core/cache/causes';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatCount, formatDuration, formatMoney, formatPercent, known } from '@/lib/core/format';
import { formatExtraCost } from '@/lib/core/partial-costs';
import { tableView } from '../table-view';

const NO_MISSES = 'No cache miss was found in this period and these filters.';

function describeMisses({ rows, totals, expected }: CacheMisses): string[] {
  const starts = countOf(
    sumOf(expected, (row) => row.requests),
    'cold start',
  );
  const changes = [...new Set(rows.map(({ cause }) => cause))].flatMap((cause) =>
    CAUSES[cause].change ? [`${cause}: ${CAUSES[cause].change}`] : [],
  );
  return [
    `${countOf(totals.requests, 'miss', 'misses')} cost ${formatExtraCost(totals)} extra, API-equivalent.`,
    `Expected, and not counted: ${starts}, ${formatMoney(sumOf(expected, (row) => row.extraCostUsd))}.`,
    ...changes,
  ];
}

export const CACHE_VIEWS = {
  causes: tableView<CacheMisses>('cache-misses', {
    names: { Cause: (row) => row.cause },
    numbers: {
      Misses: (row) => formatCount(row.requests),
      'Named by server': (row) => formatCount(row.reportedRequests),
      Tokens: (row) => formatCount(row.tokens),
      'Extra cost': formatExtraCost,
    },
    empty: NO_MISSES,
    notes: describeMisses,
  }),
  reuse: tableView<CacheReuse>('cache-reuse', {
    numbers: {
      Reused: (row) => known(row.reuseRate, formatPercent),
      'Requests compared': (row) => formatCount(row.comparedRequests),
      Misses: (row) => formatCount(row.requests),
      'Extra cost': formatExtraCost,
    },
    empty: 'No request here had cache counts.',
  }),
  misses: tableView<List<MissRow>>('missed-requests', {
    names: {
      Session: (row) => row.session,
      Agent: (row) => row.agent,
      At: (row) => row.at,
      Cause: ({ cause, detail }) => (detail ? `${cause} (${detail})` : cause),
    },
    numbers: {
      Idle: (row) => known(row.idleMs, formatDuration),
      Tokens: (row) => formatCount(row.tokens),
      'Extra cost': (row) => known(row.extraCostUsd, formatMoney),
    },
    empty: NO_MISSES,
  }),
  lifetime: tableView<CacheLifetimes>('cache-lifetimes', {
    names: { Threads: (row) => row.threads, 'Ran with': (row) => LIFETIME_LABELS[row.lifetime] },
    numbers: {
      Requests: (row) => formatCount(row.requests),
      'Pauses of 5-60m': (row) => formatCount(row.gapsWithinHour),
      'With 5m': (row) => formatMoney(row.cost5mUsd),
      'With 1h': (row) => formatMoney(row.cost1hUsd),
      'Switch saves': (row) => (row.change ? formatMoney(row.savingUsd) : 'nothing'),
    },
    empty: 'No priced Claude request used the cache here. Other providers offer no choice of lifetime.',
    notes: ({ rows }) => [
      'An estimate: the cost of the prompts, with the real pauses replayed.',
      ...new Set(
        rows.map(({ change, lifetime }) => change && `Where it ran with ${LIFETIME_LABELS[lifetime]}: ${change}`),
      ),
    ],
  }),
};
