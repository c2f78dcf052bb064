import { desc, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sourceFiles as files } from '@/db/schema';
import type { Sources } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { instant, instantOrNull } from '@/lib/core/instants';
import type { Page } from '@/lib/core/query';

const SKIPPED = sql`(${files.problem} is not null or ${files.skipped} <> '{}')`;

export async function readSources(db: Db, only: 'all' | 'skipped', page?: Page): Promise<Sources> {
  const listed = db
    .select()
    .from(files)
    .where(only === 'skipped' ? SKIPPED : undefined)
    .orderBy(desc(files.readAt), files.path);
  const rows = await (page ? listed.limit(page.limit).offset(page.offset ?? 0) : listed);

  const reasons = await rowsOf<Sources['reasons'][number]>(
    db,
    sql`select key as reason, count(*)::int as files, sum(value::bigint)::float8 as lines
        from ${files}, jsonb_each_text(skipped) where skipped <> '{}' group by key
        union all select problem, count(*)::int, null from ${files} where problem is not null group by problem
        order by files desc, reason`,
  );
  const [sums] = await db
    .select({
      files: sql<number>`count(*)::int`,
      readBytes: sql<number>`coalesce(sum(${files.readBytes}), 0)::float8`,
      lines: sql<number>`coalesce(sum(${files.lines}), 0)::float8`,
      skippedFiles: sql<number>`count(${files.problem})::int`,
      deletedFiles: sql<number>`(count(*) filter (where ${files.deleted}))::int`,
      withSkips: sql<number>`(count(*) filter (where ${SKIPPED}))::int`,
      lastReadAt: sql<number | null>`max(${files.readAt})::float8`,
    })
    .from(files);
  if (!sums) throw new Error('an aggregate returned no row');
  const { withSkips, lastReadAt, ...totals } = sums;

  return {
    rows: rows.map(({ path, client, sizeBytes, readBytes, lines, skipped, problem, deleted, readAt }) => ({
      path,
      client,
      sizeBytes,
      readBytes,
      lines,
      skipped,
      problem,
      deleted,
      readAt: instant(readAt),
    })),
    total: only === 'skipped' ? withSkips : totals.files,
    totals: {
      ...totals,
      skippedLines: sumOf(reasons, ({ lines }) => lines ?? 0),
      lastReadAt: instantOrNull(lastReadAt),
    },
    reasons,
  };
}
