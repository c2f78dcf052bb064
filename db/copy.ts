import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type SQL, sql } from 'drizzle-orm';
import type { PgDialect } from 'drizzle-orm/pg-core';
import type postgres from 'postgres';
import type { Db } from './client';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const SPECIAL = /[\\\t\n\r]/;
const EACH_SPECIAL = new RegExp(SPECIAL, 'g');

function cellOf(value: unknown): unknown {
  if (value === null || value === undefined) return '\\N';
  if (typeof value === 'object') return cellOf(JSON.stringify(value));
  return typeof value === 'string' && SPECIAL.test(value)
    ? value.replace(EACH_SPECIAL, (char) => ESCAPES[char] ?? char)
    : value;
}

/** Sends rows with COPY, which stores them in half the time of an insert, but fails if any key is taken. */
export async function copyInto(tx: Db, target: SQL, fields: string[], rows: readonly object[]): Promise<void> {
  // drizzle has no COPY, so this goes to the driver's own handle of the transaction.
  const { dialect, session } = tx as unknown as { dialect: PgDialect; session: { client: postgres.Sql } };
  const lines = rows.map((row) => fields.map((field) => cellOf((row as Record<string, unknown>)[field])).join('\t'));
  const statement = dialect.sqlToQuery(sql`copy ${target} from stdin`).sql;
  await pipeline(
    Readable.from(Buffer.from(`${lines.join('\n')}\n`)),
    await session.client.unsafe(statement).writable(),
  );
}
