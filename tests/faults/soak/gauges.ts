import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { storedTables, tableNamed } from '@/db/catalogue';
import { rowsOf } from '@/db/client';
import { sumOf } from '@/lib/core/collections';
import { until } from '../../support/until';
import { preload, type Site } from '../site';

export type Tables = Record<string, { rows: number; bytes: number }>;

/** Nothing else can connect to an embedded database, so its server is paused while the files are copied. */
export async function readTables(site: Site, pid: number): Promise<Tables> {
  const databasePath = path.join(site.home, 'measured');
  if (!site.postgres) {
    process.kill(pid, 'SIGSTOP');
    fs.cpSync(path.join(site.dataDir, 'database'), databasePath, { recursive: true });
    process.kill(pid, 'SIGCONT');
  }
  const tables: Tables = {};
  await site.inDatabase(async (db) => {
    for (const { name } of await storedTables(db)) {
      [tables[name]] = await rowsOf(
        db,
        sql`select count(*)::int as rows, pg_total_relation_size(${`harnessmeter.${name}`}::text::regclass)::float8 as bytes
          from ${tableNamed(name)}`,
      );
    }
  }, databasePath);
  fs.rmSync(databasePath, { recursive: true, force: true });
  return tables;
}

/** Call it before the server starts. Resident memory swings by more than a slow leak adds, and this does not. */
export function watchRetained(site: Site) {
  const folder = fs.mkdtempSync(path.join(site.home, 'memory-'));
  Object.assign(site.env, {
    NODE_OPTIONS: `${site.env.NODE_OPTIONS ?? ''} ${preload('memory.mjs')}`,
    FAULT_MEMORY: folder,
  });
  return async () => {
    const answers = fs.mkdtempSync(path.join(folder, 'at-'));
    // The main thread and the embedded database's. Others, such as a backup's, come and go.
    const threads = site.postgres ? 1 : 2;
    const lasting = () =>
      fs
        .readdirSync(answers)
        .map((name) => name.split('-').map(Number))
        .filter(([thread]) => thread < threads);
    await until('the threads to measure their memory', () => lasting().length === threads);
    return sumOf(lasting(), ([, bytes]) => bytes);
  };
}

/** A Postgres server's log is that of all its databases. */
export async function readLogBytes(site: Site) {
  if (!site.postgres) {
    const folder = path.join(site.dataDir, 'database/pg_wal');
    const sizeOf = (name: string) => fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
    return sumOf(fs.readdirSync(folder), sizeOf);
  }
  return (await site.inDatabase((db) => rowsOf(db, sql`select sum(size)::float8 as bytes from pg_ls_waldir()`)))[0]
    .bytes;
}
