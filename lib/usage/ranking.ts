import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { List } from '@/lib/core/answers';
import type { Page } from '@/lib/core/query';
import { pagedBy } from './scope';

export const BY_COST = sql`sum(f.cost_nano_usd) desc, sum(f.requests) desc`;

/** One page of keys in order, so that details are gathered for that page alone. */
export async function rankKeys<Key>(db: Db, keys: SQL, scope: SQL, order: SQL, page?: Page): Promise<List<Key>> {
  const ranked = (stretch?: Page): Promise<(Key & { total: number })[]> =>
    rowsOf(
      db,
      sql`select ${keys}, (count(*) over ())::int as total ${scope}
          group by ${keys} order by ${order}, ${keys} ${pagedBy(stretch)}`,
    );
  const rows = await ranked(page);
  const [first] = rows.length === 0 && page ? await ranked({ limit: 1 }) : rows;
  return { rows, total: first?.total ?? 0 };
}
