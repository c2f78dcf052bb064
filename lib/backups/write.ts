import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { storedTables, tableNamed } from '@/db/catalogue';
import { type Db, rowsOf } from '@/db/client';
import { sync } from '@/db/embedded/cluster';
import { storedSchema } from '@/db/migrate';
import { VERSION } from '@/lib/core/version';
import { FORMAT, framed, tableLine } from './format';

const CHARS_PER_FETCH = 2 ** 20;
const FIRST_FETCH_ROWS = 16;
const MOST_FETCH_ROWS = 2000;

export const DRAFT = '.partial';

async function* tablesOf(tx: Db): AsyncGenerator<string> {
  // Whatever the server's defaults are, numbers keep every digit and a large table has time.
  await tx.execute(sql`select set_config('extra_float_digits', '3', true), set_config('statement_timeout', '0', true)`);
  for (const { name } of await storedTables(tx)) {
    // The header names the schema, and a restore applies the migrations itself.
    if (name === 'migrations') continue;
    yield tableLine(name);
    await tx.execute(
      sql`declare dump no scroll cursor for select row_to_json(t.*)::text as line from ${tableNamed(name)} t`,
    );
    for (let wanted = FIRST_FETCH_ROWS; ; ) {
      const rows = await rowsOf<{ line: string }>(tx, sql.raw(`fetch ${wanted} from dump`));
      const lines = rows.map(({ line }) => `${line}\n`).join('');
      yield lines;
      if (rows.length < wanted) break;
      wanted = Math.min(Math.ceil((wanted * CHARS_PER_FETCH) / lines.length), MOST_FETCH_ROWS);
    }
    await tx.execute(sql`close dump`);
  }
}

/** What a killed attempt at this file left. It holds the same secrets. */
async function removeDrafts(file: string): Promise<void> {
  const [folder, own] = [path.dirname(file), path.basename(file)];
  for (const name of await fs.readdir(folder)) {
    if (name.match(/^(.*)\.[\da-f]{8}\.partial$/s)?.[1] === own) await fs.rm(path.join(folder, name), { force: true });
  }
}

/** The file is private, and appears whole or not at all. */
export async function writeWhole(file: string, write: (draft: NodeJS.WritableStream) => Promise<void>): Promise<void> {
  const draft = `${file}.${randomBytes(4).toString('hex')}${DRAFT}`;
  await removeDrafts(file);
  try {
    await write(createWriteStream(draft, { mode: 0o600, flags: 'wx', flush: true }));
    await fs.rename(draft, file);
    await sync(path.dirname(file));
  } finally {
    await fs.rm(draft, { force: true });
  }
}

/** Writes all that the transaction sees, in whatever schema it has. */
export async function writeBackup(tx: Db, machine: string, file: string, signal?: AbortSignal): Promise<void> {
  const [schema, createdAt] = [await storedSchema(tx), new Date().toISOString()];
  const lines = framed({ harnessmeterBackup: FORMAT, release: VERSION, schema, createdAt, machine }, tablesOf(tx));
  await writeWhole(file, (draft) =>
    pipeline(Readable.from(lines, { highWaterMark: 2 }), createGzip(), draft, { signal }),
  );
}
