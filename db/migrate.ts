import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import { type Db, rowsOf } from './client';
import { SCHEMA_NAME } from './schema/columns';

const JOURNAL = `${SCHEMA_NAME}.migrations`;
const MIGRATION_LOCK = 0x68_6d_65_74;

async function lastApplied(db: Db): Promise<number> {
  // A catalogue query, because to_regclass can answer from a cache that predates the lock.
  const found = await rowsOf(
    db,
    sql`select from pg_tables where schemaname = ${SCHEMA_NAME} and tablename = 'migrations'`,
  );
  if (found.length === 0) return 0;
  const [row] = await rowsOf<{ at: string | null }>(db, sql`select max(created_at) as at from ${sql.raw(JOURNAL)}`);
  return Number(row?.at ?? 0);
}

/**
 * Applies drizzle's migration files in one transaction. Its own runner takes no lock, so servers that start together
 * would collide, and it accepts a schema newer than the program.
 */
export async function migrate(db: Db): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: packageFile('db', 'migrations') });
  const newest = migrations.at(-1)?.folderMillis ?? 0;
  if ((await lastApplied(db)) === newest) return;

  await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const applied = await lastApplied(tx);
    if (applied > newest) {
      throw new UserError('The database was written by a newer Harnessmeter. Upgrade this one to open it.');
    }
    // An operator may have made the schema for a role that cannot create one.
    const made = await rowsOf(tx, sql`select from pg_namespace where nspname = ${SCHEMA_NAME}`);
    const isNeeded = (statement: string): boolean => made.length === 0 || !statement.startsWith('CREATE SCHEMA');
    for (const migration of migrations.filter(({ folderMillis }) => folderMillis > applied)) {
      for (const statement of migration.sql.filter(isNeeded)) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into ${sql.raw(JOURNAL)} values (${migration.folderMillis}, ${migration.hash})`);
    }
  });
}
