import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { compactionCosts, matchedCompactions } from '@/db/schema';
import type {
  CompactionPoint,
  CompactionRow,
  Compactions,
  CostedCompaction,
  CostedCompactions,
} from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import type { Page, Query } from '@/lib/core/query';
import { type ThreadKey, threadName } from '@/lib/core/thread-names';
import { COMPACTIONS, columnOf, pagedBy, type Source, scopeOf } from '@/lib/usage/scope';

/** A compaction with what the turns around it show. Every read of it needs `TURN_ANALYSES`. */
const COSTED: Source = {
  ...COMPACTIONS,
  table: sql`(select m.at, m.id, m.session, m.thread, m.branch, m.model, m.trigger, m.pre_tokens, m.post_tokens,
      m.duration_ms, c.model as turn_model, c.prompt_before, c.prompt_after, c.summary_nano_usd, c.rebuild_nano_usd,
      coalesce(c.summary_nano_usd + c.rebuild_nano_usd, c.summary_nano_usd, c.rebuild_nano_usd) as cost_nano_usd
    from ${matchedCompactions} m left join ${compactionCosts} c on c.session = m.session and c.id = m.id)`,
};

const COSTS = sql`, f.prompt_before as "promptBefore", f.prompt_after as "promptAfter",
  f.summary_nano_usd::float8 / 1e9 as "summaryCostUsd", f.rebuild_nano_usd::float8 / 1e9 as "rebuildCostUsd",
  f.cost_nano_usd::float8 / 1e9 as "costUsd"`;

export async function listCompactions<Row extends CompactionRow>(
  db: Db,
  scope: SQL,
  page?: Page,
  moreColumns = sql``,
): Promise<Row[]> {
  const rows = await rowsOf<Row>(
    db,
    sql`select f.thread, f.session, ${columnOf(COMPACTIONS, 'agent')} as agent, s.project, f.at::float8, f.trigger,
          f.pre_tokens as "preTokens", f.post_tokens as "postTokens", f.duration_ms as "durationMs" ${moreColumns}
        ${scope} order by f.at desc, f.id ${pagedBy(page)}`,
  );
  return rows.map((row) => ({ ...row, thread: threadName(row), at: instant(Number(row.at)) }));
}

const COUNTS = sql`count(*)::int as total, (count(*) filter (where f.trigger = 'auto'))::int as automatic`;

export async function readCompactions(db: Db, query: Query, page?: Page): Promise<Compactions> {
  const scope = scopeOf(COMPACTIONS, query);
  const [counts] = (await rowsOf(db, sql`select ${COUNTS} ${scope}`)) as [Omit<Compactions, 'rows'>];
  return { rows: await listCompactions(db, scope, page), ...counts };
}

export async function readCostedCompactions(db: Db, query: Query, page?: Page): Promise<CostedCompactions> {
  const scope = scopeOf(COSTED, query);
  const [totals] = (await rowsOf(
    db,
    sql`select ${COUNTS}, coalesce(sum(f.cost_nano_usd), 0)::float8 / 1e9 as "costUsd",
          (count(*) - count(f.summary_nano_usd))::int as "withoutSummary" ${scope}`,
  )) as [Omit<CostedCompactions, 'rows'>];
  return { rows: await listCompactions<CostedCompaction>(db, scope, page, COSTS), ...totals };
}

export async function readCompactionPoints(db: Db, query: Query): Promise<{ rows: CompactionPoint[] }> {
  const { modelLimit } = await import('@/lib/pricing/list-prices');
  const size = sql`coalesce(f.pre_tokens, f.prompt_before)`;
  const rows = await rowsOf<Omit<CompactionPoint, 'modelLimitTokens'>>(
    db,
    sql`select coalesce(f.turn_model, f.model) as model,
          case when t.window_tokens >= coalesce(f.prompt_before, 0) then t.window_tokens end as "windowTokens",
          count(*)::int as compactions, min(${size}) as "lowestTokens",
          percentile_disc(0.5) within group (order by ${size}) as "medianTokens", max(${size}) as "highestTokens"
        ${scopeOf(COSTED, query, sql`f.trigger = 'auto'`, sql`${size} is not null`)} group by 1, 2 order by 3 desc, 1, 2`,
  );
  return {
    rows: rows.map((row) => {
      // Only if it held for every one of them.
      const limit = modelLimit(row.model ?? '', row.lowestTokens) ?? 0;
      return { ...row, modelLimitTokens: limit >= row.highestTokens ? limit : null };
    }),
  };
}

export function countCompactions(db: Db, query: Query): Promise<(ThreadKey & { count: number })[]> {
  return rowsOf(db, sql`select f.session, f.thread, count(*)::int ${scopeOf(COMPACTIONS, query)} group by 1, 2`);
}
