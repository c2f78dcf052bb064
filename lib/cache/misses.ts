import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { cacheMisses, cacheSlots, coldStarts } from '@/db/schema';
import type { CacheMisses, CacheReuse, List, MissMeasures, MissRow, ReuseMeasures } from '@/lib/core/answers';
import { CAUSES, type ColdStart, type MissCause } from '@/lib/core/cache/causes';
import { compareText, pageOf, sumOf } from '@/lib/core/collections';
import { instant } from '@/lib/core/instants';
import type { Dimension, Page, Query } from '@/lib/core/query';
import { threadName } from '@/lib/core/thread-names';
import { turnSource } from '@/lib/turns/source';
import { groupingOf, inOrder, sumGroups } from '@/lib/usage/grouping';
import { columnOf, pagedBy, type Source, scopeOf, USAGE } from '@/lib/usage/scope';
import { dollars } from '@/lib/usage/sums';

const MISSES: Source = { ...USAGE, table: cacheMisses };
export const CACHE_SLOTS: Source = { ...USAGE, table: cacheSlots };

const EVENT_SUMS = {
  requests: 'count(*)',
  tokens: 'sum(f.tokens)',
  extra: 'sum(f.extra_nano_usd)',
  unpriced: 'count(*) - count(f.extra_nano_usd)',
};
const SLOT_SUMS = {
  requests: 'sum(f.misses)',
  tokens: 'sum(f.missed)',
  extra: 'sum(f.extra_nano_usd)',
  unpriced: 'sum(f.unpriced)',
  reported: 'sum(f.reported)',
  compared: 'sum(f.compared)',
  reusable: 'sum(f.reusable)',
};
type Sums = Partial<Record<keyof typeof SLOT_SUMS, number>>;

const total = (parts: Sums[], name: keyof Sums): number => sumOf(parts, (part) => part[name] ?? 0);

function missMeasures(parts: Sums[]): MissMeasures {
  return {
    requests: total(parts, 'requests'),
    tokens: total(parts, 'tokens'),
    extraCostUsd: dollars(total(parts, 'extra')),
    unpricedRequests: total(parts, 'unpriced'),
    reportedRequests: total(parts, 'reported'),
  };
}

function reuseMeasures(parts: Sums[]): ReuseMeasures {
  const reusableTokens = total(parts, 'reusable');
  return {
    ...missMeasures(parts),
    comparedRequests: total(parts, 'compared'),
    reusableTokens,
    reuseRate: reusableTokens > 0 ? 1 - total(parts, 'tokens') / reusableTokens : null,
  };
}

type Ranked = Pick<MissMeasures, 'extraCostUsd' | 'tokens'> & { cause?: string };
const costliestFirst = (a: Ranked, b: Ranked): number =>
  b.extraCostUsd - a.extraCostUsd || b.tokens - a.tokens || compareText(a.cause, b.cause);

export async function readCacheMisses(db: Db, query: Query, by: Dimension[] = []): Promise<CacheMisses> {
  const byCause = { cause: sql`f.cause` };
  const misses = await sumGroups<keyof typeof EVENT_SUMS | 'reported', { cause: MissCause }>(
    db,
    await groupingOf(db, MISSES, query, by),
    { ...EVENT_SUMS, reported: 'count(*) filter (where f.reported)' },
    byCause,
  );
  const starts = await sumGroups<keyof typeof EVENT_SUMS, { cause: ColdStart }>(
    db,
    await groupingOf(db, turnSource(coldStarts), query, []),
    EVENT_SUMS,
    byCause,
  );
  const rows = misses.map((group) => {
    const { labels, cause } = group;
    return { ...labels, cause, ...missMeasures([group]), change: CAUSES[cause].change };
  });
  const expected = starts.map((group) => {
    const { reportedRequests: _none, ...measures } = missMeasures([group]);
    return { cause: group.cause, ...measures };
  });
  return {
    rows: inOrder(rows, by, costliestFirst),
    totals: missMeasures(misses),
    expected: expected.sort(costliestFirst),
  };
}

export async function readCacheReuse(db: Db, query: Query, by: Dimension[], page?: Page): Promise<CacheReuse> {
  const groups = await sumGroups(db, await groupingOf(db, CACHE_SLOTS, query, by), SLOT_SUMS);
  const rows = groups.map((group) => ({ ...group.labels, ...reuseMeasures([group]) }));
  return { rows: pageOf(inOrder(rows, by, costliestFirst), page), total: rows.length, totals: reuseMeasures(groups) };
}

export async function readMissedRequests(db: Db, query: Query, page?: Page, cause?: MissCause): Promise<List<MissRow>> {
  const scope = scopeOf(MISSES, query, ...(cause ? [sql`f.cause = ${cause}`] : []));
  const [count] = await rowsOf<{ total: number }>(db, sql`select count(*)::int as total ${scope}`);
  const rows = await rowsOf<Omit<MissRow, 'at'> & { at: number }>(
    db,
    sql`select f.request, f.session, f.thread, ${columnOf(MISSES, 'agent')} as agent, s.project, f.model, f.at::float8, f.cause,
          f.reported, f.tokens::float8, f.extra_nano_usd::float8 / 1e9 as "extraCostUsd",
          f.idle_ms::float8 as "idleMs", f.detail
        ${scope} order by f.extra_nano_usd desc nulls last, f.tokens desc, f.request ${pagedBy(page)}`,
  );
  return {
    rows: rows.map((row) => ({ ...row, thread: threadName(row), at: instant(row.at) })),
    total: count?.total ?? 0,
  };
}
