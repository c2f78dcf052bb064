import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './client';

/** For a table of settings, which holds one row at most. */
export async function saveOnlyRow<Table extends PgTable & { id: PgColumn }>(
  db: Db,
  table: Table,
  set: Omit<Table['$inferInsert'], 'id'>,
): Promise<void> {
  await db
    .insert(table as PgTable)
    .values({ id: 1, ...set })
    .onConflictDoUpdate({ target: table.id, set });
}
