import type { SQL } from 'drizzle-orm';
import type { PgDatabase, PgDialect } from 'drizzle-orm/pg-core';
import { drizzle, type PostgresJsQueryResultHKT } from 'drizzle-orm/postgres-js';
import type postgres from 'postgres';
import { errorCode } from '@/lib/core/errors';
import { inItsTurn } from './pages-first';

/** The pool or a transaction. Inside a transaction use only its own handle: the embedded pool has one connection. */
export type Db = PgDatabase<PostgresJsQueryResultHKT>;

export interface Database {
  db: Db;
  kind: 'embedded' | 'postgres';
  /** Does what a server's background processes would. Cheap when nothing is due. */
  upkeep(): Promise<void>;
  /** Gives `read` a transaction that sees one moment, however long it takes. Other work does not wait for it. */
  snapshot<Result>(read: (tx: Db) => Promise<Result>): Promise<Result>;
  /** Rejects if the database stops for good. */
  stopped: Promise<void>;
  close(): Promise<void>;
}

export const DRIVER_OPTIONS = { onnotice: () => {}, connection: { application_name: 'harnessmeter' } };

const pools = new WeakMap<object, postgres.Sql>();

/** The one object that a pool shares with its transactions. */
export const dialectOf = (db: Db): PgDialect => (db as unknown as { dialect: PgDialect }).dialect;

export function wrapClient(client: postgres.Sql): Db {
  const db = drizzle(client, { casing: 'snake_case' });
  pools.set(dialectOf(db), client);
  return db;
}

/** For what drizzle cannot say: the driver's own pool, and its handle of this transaction. */
export function driverOf(tx: Db): { pool: postgres.Sql; own: postgres.Sql } {
  const { session } = tx as unknown as { session: { client: postgres.Sql } };
  return { pool: pools.get(dialectOf(tx)) ?? session.client, own: session.client };
}

export async function rowsOf<Row>(db: Db, statement: SQL): Promise<Row[]> {
  return [...(await db.execute(statement))] as Row[];
}

export function atOneMoment<Result>(db: Db, read: (tx: Db) => Promise<Result>): Promise<Result> {
  return db.transaction(read, { isolationLevel: 'repeatable read', accessMode: 'read only' });
}

const DEADLOCK = '40P01';
const MOST_ATTEMPTS = 5;

/** Tries again after a deadlock: two servers can each hold a row that the other needs next. */
export async function inTransaction<Result>(db: Db, work: (tx: Db) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await inItsTurn(db, () => db.transaction(work));
    } catch (error) {
      if (errorCode(error) !== DEADLOCK || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}
