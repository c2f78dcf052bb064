import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { CompactionRow, Compactions } from '@/lib/core/answers';
import type { Page, Query } from '@/lib/core/query';
import { COMPACTIONS, columnOf, pagedBy, scopeOf } from '@/lib/usage/scope';
import { type ThreadKey, threadName } from './thread-key';

export async function listCompactions(db: Db, scope: SQL, page?: Page): Promise<CompactionRow[]> {
  const rows = await rowsOf<Omit<CompactionRow, 'at'> & { at: number }>(
    db,
    sql`select f.thread, f.session, ${columnOf(COMPACTIONS, 'agent')} as agent, s.project, f.at::float8, f.trigger,
          f.pre_tokens as "preTokens", f.post_tokens as "postTokens", f.duration_ms as "durationMs"
        ${scope} order by f.at desc, f.id ${pagedBy(page)}`,
  );
  return rows.map((row) => ({ ...row, thread: threadName(row), at: new Date(row.at).toISOString() }));
}

export async function readCompactions(db: Db, query: Query, page?: Page): Promise<Compactions> {
  const scope = scopeOf(COMPACTIONS, query);
  const [counts] = await rowsOf<{ total: number; automatic: number }>(
    db,
    sql`select count(*)::int as total, (count(*) filter (where f.trigger = 'auto'))::int as automatic ${scope}`,
  );
  return { rows: await listCompactions(db, scope, page), total: 0, automatic: 0, ...counts };
}

export function countCompactions(db: Db, query: Query): Promise<(ThreadKey & { count: number })[]> {
  return rowsOf(db, sql`select f.session, f.thread, count(*)::int ${scopeOf(COMPACTIONS, query)} group by 1, 2`);
}
