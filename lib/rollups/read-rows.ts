import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { compareText } from '@/lib/core/collections';

const columnName = (field: string): string => field.replace(/[A-Z]|1h/g, (part) => `_${part.toLowerCase()}`);

/** In time order. One value per column crosses from the database several times faster than one per cell. */
export async function readRows<Row extends { at: number | null }>(db: Db, from: SQL, fields: string[]): Promise<Row[]> {
  const arrays = fields.map((field) => `to_json(array_agg(${columnName(field)})) as "${field}"`);
  const [columns = {}] = await rowsOf<Record<string, unknown[] | null>>(
    db,
    sql`select ${sql.raw(arrays.join(', '))} from ${from}`,
  );
  const rows = (columns.at ?? []).map((_, index) => {
    const row: Record<string, unknown> = {};
    for (const field of fields) row[field] = columns[field]?.[index];
    return row as Row;
  });
  return rows.sort((a, b) => (a.at ?? 0) - (b.at ?? 0) || tieBreak(a, b));
}

type Tied = { id?: string; prompt?: number };

/** Within one millisecond, a conversation's longer prompt came later. The id keeps the order the same everywhere. */
function tieBreak(...rows: [object, object]): number {
  const [a, b] = rows as [Tied, Tied];
  return (a.prompt ?? 0) - (b.prompt ?? 0) || compareText(a.id, b.id);
}
