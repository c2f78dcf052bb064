import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type SQL, sql } from 'drizzle-orm';
import { hasCitus } from './citus';
import { type Db, dialectOf, driverOf } from './client';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r', '\0': '\\0' };
const SPECIAL = /[\\\t\n\r\0]/;
const EACH_SPECIAL = new RegExp(SPECIAL, 'g');

function cellOf(value: unknown): unknown {
  if (value === null || value === undefined) return '\\N';
  if (typeof value === 'object') return cellOf(JSON.stringify(value));
  return typeof value === 'string' && SPECIAL.test(value)
    ? value.replace(EACH_SPECIAL, (char) => ESCAPES[char] ?? char)
    : value;
}

let streaming = 0;

/**
 * Sends rows with COPY, which stores them in half the time of an insert, but fails if any key is taken. Returns false if
 * it did not try: the driver refuses every other query while all its connections stream, so one is always left.
 */
export async function copyInto(tx: Db, target: SQL, fields: string[], rows: readonly object[]): Promise<boolean> {
  // Citus reports a taken key in a COPY as an internal error, which cannot be told from a fault.
  if (await hasCitus(tx)) return false;
  const { pool, own } = driverOf(tx);
  const isEmbedded = 'socket' in pool.options && Boolean(pool.options.socket);
  if (!isEmbedded && streaming >= pool.options.max - 1) return false;
  const statement = dialectOf(tx).sqlToQuery(sql`copy ${target} from stdin`).sql;
  const lines = (rows as Record<string, unknown>[]).map((row) => fields.map((field) => cellOf(row[field])).join('\t'));
  const data = `${lines.join('\n')}\n`;
  if (isEmbedded)
    return own
      .unsafe(`${statement};\n${data}`)
      .simple()
      .then(() => true);
  streaming += 1;
  try {
    await pipeline(Readable.from(Buffer.from(data)), await own.unsafe(statement).writable());
    return true;
  } finally {
    streaming -= 1;
  }
}
