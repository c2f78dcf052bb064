import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { agentTeams, sessions } from '@/db/schema';
import type { TeamOrder } from '@/lib/core/agents/flags';
import type { TeamRow, Teams } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import type { Page, Query } from '@/lib/core/query';
import { pagedBy, scopeOf, USAGE } from '@/lib/usage/scope';
import { SPEND, usd } from './spend';

const ORDERS = { size: sql`f.size`, depth: sql`f.depth`, messages: sql`f.messages`, cost: sql`f.cost_nano_usd` };

export async function readTeams(db: Db, query: Query, page?: Page, order: TeamOrder = 'size'): Promise<Teams> {
  const scope = sql`from ${agentTeams} f left join ${sessions} s on s.session = f.session
    where f.session in (select f.session ${scopeOf(USAGE, query)})`;
  const [summary] = (await rowsOf(
    db,
    sql`select count(*)::int as total, percentile_disc(0.5) within group (order by f.size) as "medianSize",
          max(f.size) as "largestSize", max(f.depth) as "greatestDepth", coalesce(sum(f.messages), 0)::int as messages
        ${scope}`,
  )) as [Omit<Teams, 'rows'>];
  const rows = await rowsOf<Omit<TeamRow, 'startedAt'> & { startedAt: number }>(
    db,
    sql`select f.session, s.project, f.started_at::float8 as "startedAt", f.size, f.runs, f.depth, f.messages, ${SPEND},
          ${usd(sql`f.delegated_nano_usd`)} as "delegatedCostUsd"
        ${scope} order by ${ORDERS[order]} desc, f.cost_nano_usd desc, f.session ${pagedBy(page)}`,
  );
  return { rows: rows.map((row) => ({ ...row, startedAt: instant(row.startedAt) })), ...summary };
}
