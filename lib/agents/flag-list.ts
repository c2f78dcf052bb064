import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { FLAG_KINDS, FLAGS, type FlagKind } from '@/lib/core/agents/flags';
import type { AgentFlags } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import type { Page, Query } from '@/lib/core/query';
import { pagedBy, scopeOf } from '@/lib/usage/scope';
import { FLAGGED, MOMENT, type Stored, withMoment } from './sources';
import { usd } from './spend';

export async function readFlags(db: Db, query: Query, page?: Page, only?: FlagKind): Promise<AgentFlags> {
  const found = await rowsOf<AgentFlags['kinds'][number]>(
    db,
    sql`select f.kind, count(*)::int, count(distinct f.session)::int as sessions,
          ${usd(sql`sum(f.avoidable_nano_usd)`)} as "avoidableCostUsd"
        ${scopeOf(FLAGGED, query)} group by 1`,
  );
  const rows = await rowsOf<Stored<AgentFlags['rows'][number]>>(
    db,
    sql`select f.kind, ${MOMENT}, f.amount, ${usd(sql`f.cost_nano_usd`)} as "costUsd",
          ${usd(sql`f.avoidable_nano_usd`)} as "avoidableCostUsd"
        ${scopeOf(FLAGGED, query, ...(only ? [sql`f.kind = ${only}`] : []))}
        order by f.avoidable_nano_usd desc nulls last, f.cost_nano_usd desc, f.session, f.thread, f.at, f.kind
        ${pagedBy(page)}`,
  );
  const kinds = FLAG_KINDS.map((kind) => ({
    kind,
    count: 0,
    sessions: 0,
    avoidableCostUsd: FLAGS[kind].estimate ? 0 : null,
    ...found.find((row) => row.kind === kind),
  }));
  const total = sumOf(kinds, ({ kind, count }) => (!only || kind === only ? count : 0));
  return { rows: rows.map(withMoment), total, kinds };
}
