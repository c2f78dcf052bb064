// Bulk statements that pass one array per column. drizzle's own `.values()` is five times slower.
import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import { CasingCache } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { errorCode } from '@/lib/core/errors';
import { hasCitus } from './citus';
import { type Db, rowsOf } from './client';
import { copyInto } from './copy';
import { preferIndexes } from './planner';

type Row = object;

const valuesOf = (rows: readonly Row[], field: string): unknown[] =>
  rows.map((row) => (row as Record<string, unknown>)[field]);

const casing = new CasingCache('snake_case');

function columnOf(table: PgTable, field: string): PgColumn {
  const column = getTableColumns(table)[field];
  if (!column) throw new Error(`no column for the field ${field}`);
  return column;
}

function nameOf(table: PgTable, field: string): SQL {
  return sql`${sql.identifier(casing.getColumnCasing(columnOf(table, field)))}`;
}

const typeOf = (table: PgTable, field: string): string =>
  columnOf(table, field)
    .getSQLType()
    .replace(/ COLLATE.*/, '');
const list = (parts: SQL[]): SQL => sql.join(parts, sql`, `);
const namesOf = (table: PgTable, fields: string[]): SQL => list(fields.map((field) => nameOf(table, field)));

export function arrayOf(values: readonly unknown[], type = 'text'): SQL {
  // Without escapes, a JSON array is a Postgres array in other brackets, and far quicker to write than the driver's.
  const json = JSON.stringify(values);
  const literal = json.includes('\\') ? values : `{${json.slice(1, -1)}}`;
  return sql`${sql.param(literal)}::${sql.raw(type)}[]`;
}

/** The rows as a query. In the select list `unnest` streams; in `from` it would first store each column. */
export function selectRows(table: PgTable, fields: string[], rows: readonly Row[]): SQL {
  const columns = fields.map((field) => {
    const type = typeOf(table, field);
    const values = valuesOf(rows, field);
    const array = arrayOf(
      type === 'jsonb' ? values.map((value) => JSON.stringify(value)) : values,
      type === 'jsonb' ? 'text' : type,
    );
    return sql`unnest(${array})::${sql.raw(type)} as ${nameOf(table, field)}`;
  });
  return sql`select ${list(columns)}`;
}

export function insertRows(table: PgTable, rows: readonly Row[]): SQL {
  const fields = Object.keys(rows[0] ?? {});
  return sql`insert into ${table} (${namesOf(table, fields)}) ${selectRows(table, fields, rows)}`;
}

/** With fewer, COPY's extra statements cost more than it saves. */
const LEAST_COPIED = 200;
const KEY_TAKEN = '23505';

function copyRows(tx: Db, table: PgTable, rows: readonly Row[]): Promise<boolean> {
  const fields = Object.keys(rows[0] ?? {});
  return copyInto(tx, sql`${table} (${namesOf(table, fields)})`, fields, rows);
}

/** For rows that cannot clash with stored ones. Call it in a transaction. */
export async function appendRows(tx: Db, table: PgTable, rows: readonly Row[]): Promise<void> {
  const copied = rows.length >= LEAST_COPIED && (await copyRows(tx, table, rows));
  if (!copied && rows.length > 0) await tx.execute(insertRows(table, rows));
}

/** Copies in the rows whose `field` no stored row shares, and returns the others. */
async function copyUnseen<Kept extends Row>(tx: Db, table: PgTable, field: string, rows: Kept[]): Promise<Kept[]> {
  const [column, values] = [columnOf(table, field), valuesOf(rows, field)];
  await preferIndexes(tx);
  const [stored] = await rowsOf<{ seen: unknown[] | null }>(
    tx,
    sql`select to_json(array_agg(${column})) as seen from ${table} where ${column} = any(${arrayOf(values, typeOf(table, field))})`,
  );
  const seen = new Set(stored?.seen);
  const unseen = rows.filter((_, index) => !seen.has(values[index]));
  if (unseen.length < LEAST_COPIED) return rows;
  try {
    const copied = await tx.transaction((savepoint) => copyRows(savepoint, table, unseen));
    return copied ? rows.filter((_, index) => seen.has(values[index])) : rows;
  } catch (error) {
    // Another server stored one of them meanwhile.
    if (errorCode(error) === KEY_TAKEN) return rows;
    throw error;
  }
}

/** Inserts the rows whose key is free, and returns the others. Call it in a transaction. */
export async function insertNew<Kept extends Row>(
  tx: Db,
  table: PgTable,
  key: string[],
  offered: Kept[],
): Promise<Kept[]> {
  const rows = offered.length < LEAST_COPIED ? offered : await copyUnseen(tx, table, key[0] ?? '', offered);
  if (rows.length === 0) return [];
  // One value rather than a row per key, which would cost a third as much again as the insert.
  const [added] = await rowsOf<{ keys: unknown[][] | null }>(
    tx,
    sql`with added as (${insertRows(table, rows)} on conflict do nothing returning ${namesOf(table, key)})
        select to_json(array_agg(json_build_array(${namesOf(table, key)}))) as keys from added`,
  );
  const inserted = new Set(added?.keys?.map((values) => values.join('\0')));
  return rows.filter((row) => !inserted.has(key.map((field) => (row as Record<string, unknown>)[field]).join('\0')));
}

export async function upsertRows(db: Db, table: PgTable, key: string[], rows: readonly Row[]): Promise<void> {
  if (!rows[0]) return;
  const changed = Object.keys(rows[0]).filter((field) => !key.includes(field));
  const assignments = changed.map((field) => sql`${nameOf(table, field)} = excluded.${nameOf(table, field)}`);
  await db.execute(
    sql`${insertRows(table, rows)} on conflict (${namesOf(table, key)}) do update set ${list(assignments)}`,
  );
}

/** Locks and returns the stored rows with the keys of `rows`. A compound key may bring a few more. */
export async function lockRows(db: Db, table: PgTable, key: string[], rows: readonly Row[]): Promise<Row[]> {
  const matches = key.map(
    (field) =>
      sql`${columnOf(table, field)} = any(${arrayOf([...new Set(valuesOf(rows, field))], typeOf(table, field))})`,
  );
  const chosen = sql.join(matches, sql` and `);
  if (await hasCitus(db)) {
    // It has no FOR UPDATE across shards, but an update that changes nothing takes the same locks.
    const fields = Object.keys(getTableColumns(table));
    const field = fields.find((name) => !key.includes(name)) ?? '';
    return db
      .update(table)
      .set({ [field]: nameOf(table, field) })
      .where(chosen)
      .returning();
  }
  // In key order, so that two servers do not deadlock.
  return db
    .select()
    .from(table)
    .where(chosen)
    .orderBy(...key.map((field) => columnOf(table, field)))
    .for('update');
}
