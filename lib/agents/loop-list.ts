import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { LoopLengths, LoopRow, Loops } from '@/lib/core/answers';
import type { Page, Query } from '@/lib/core/query';
import { pagedBy, scopeOf } from '@/lib/usage/scope';
import { AGENT, LOOPS, MOMENT, type Stored, withMoment } from './sources';
import { SPEND } from './spend';

const LENGTHS = sql`count(*)::int as loops, percentile_disc(0.5) within group (order by f.requests) as median,
  percentile_disc(0.9) within group (order by f.requests) as p90, max(f.requests) as longest`;

export async function readLoops(db: Db, query: Query, page?: Page): Promise<Loops> {
  const scope = scopeOf(LOOPS, query);
  const [lengths = null] = await rowsOf<LoopLengths>(db, sql`select ${LENGTHS} ${scope} having count(*) > 0`);
  const agents = await rowsOf<Loops['agents'][number]>(
    db,
    sql`select ${AGENT} as agent, ${LENGTHS} ${scope} group by 1 order by loops desc, 1`,
  );
  const rows = await rowsOf<Stored<LoopRow>>(
    db,
    sql`select ${MOMENT}, ${SPEND}
        ${scope} order by f.requests desc, f.cost_nano_usd desc, f.session, f.thread, f.at ${pagedBy(page)}`,
  );
  return {
    rows: rows.map(withMoment),
    total: lengths?.loops ?? 0,
    lengths,
    agents,
  };
}
