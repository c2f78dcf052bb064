import { type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type Db, rowsOf } from '@/db/client';
import type { Usage, UsageRow } from '@/lib/core/answers';
import { type Bucket, bucketsBetween, SLOT_MS } from '@/lib/core/calendar';
import { compareText, pageOf } from '@/lib/core/collections';
import { type Dimension, isTimeUnit, type Page, type Query } from '@/lib/core/query';
import { columnOf, scopeOf, USAGE, withinPeriod } from './scope';
import { costliestFirst, measuresOf, sumUsage } from './sums';

async function slotsWithUsage(db: Db, query: Query): Promise<{ first: number; last: number } | undefined> {
  const [span] = await rowsOf<{ first: number; last: number }>(
    db,
    sql`select min(slot) as first, max(slot) as last from ${USAGE.table} f where ${withinPeriod(USAGE, query)}`,
  );
  return span?.first ? span : undefined;
}

export async function readUsage(db: Db, query: Query, by: Dimension[], page?: Page): Promise<Usage> {
  const units = by.filter(isTimeUnit);
  const span = units.length > 0 ? await slotsWithUsage(db, query) : undefined;
  if (units.length > 0 && !span) return { rows: [], totals: measuresOf([]) };

  // Buckets are cut here, not by the database, whose zone rules may differ from those that cut the period.
  const calendars = new Map<Dimension, Bucket[]>(
    span && units.map((unit) => [unit, bucketsBetween(span.first * SLOT_MS, span.last * SLOT_MS, unit, query.tz)]),
  );
  const keyOf = (dimension: Dimension): SQL => {
    if (!isTimeUnit(dimension)) return columnOf(USAGE, dimension);
    const starts = calendars.get(dimension)?.map(({ start }) => start / SLOT_MS) ?? [];
    return sql`width_bucket(f.slot, ${arrayOf(starts, 'int')}) - 1`;
  };
  const groups = await sumUsage<Record<string, string | number | null>>(
    db,
    Object.fromEntries(by.map((dimension) => [dimension, keyOf(dimension)])),
    scopeOf(USAGE, query, ...(span ? [sql`f.slot between ${span.first} and ${span.last}`] : [])),
  );

  const rows = groups.map((group): UsageRow => {
    const labels = by.map((name) => [name, calendars.get(name)?.[group[name] as number]?.label ?? group[name]]);
    return { ...Object.fromEntries(labels), ...measuresOf([group]) };
  });
  const compareOn = (names: Dimension[], a: UsageRow, b: UsageRow): number =>
    names.reduce((order, name) => order || compareText(a[name], b[name]), 0);
  rows.sort((a, b) => compareOn(units, a, b) || costliestFirst(a, b) || compareOn(by, a, b));
  return { rows: pageOf(rows, page), totals: measuresOf(groups) };
}
