// A long read would hold the one connection. So the files are copied as they change, as Postgres's own base backups
// are, and a second engine recovers the copy to its last commit and answers the read.
import fs from 'node:fs/promises';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { errorCode } from '@/lib/core/errors';
import { oneAtATime } from '@/lib/core/waiting';
import type { Database, Db } from '../client';
import { beside, removeFolder } from './cluster';
import { type Engine, startEngine } from './engine';

const CONTROL = path.join('global', 'pg_control');
const LOG = 'pg_wal';

/** In order of name, so that every log segment but the last is whole. */
async function copyTree(from: string, to: string, except?: string): Promise<void> {
  await fs.mkdir(to, { mode: 0o700 });
  for (const name of (await fs.readdir(from)).sort()) {
    if (name === except) continue;
    const [source, target] = [path.join(from, name), path.join(to, name)];
    try {
      if ((await fs.stat(source)).isDirectory()) await copyTree(source, target);
      else await fs.copyFile(source, target, fs.constants.COPYFILE_FICLONE);
    } catch (error) {
      // Temporary files come and go.
      if (errorCode(error) !== 'ENOENT') throw error;
    }
  }
}

/** The log goes last, so that it repairs every page that changed meanwhile. A checkpoint would cut its start off. */
async function copyCluster(folder: string, copy: string): Promise<void> {
  const control = (): Promise<Buffer> => fs.readFile(path.join(folder, CONTROL));
  const before = await control();
  await copyTree(folder, copy, LOG);
  await copyTree(path.join(folder, LOG), path.join(copy, LOG));
  if (!before.equals(await control())) throw new Error('the database made a checkpoint while it was being copied');
}

export class Snapshots {
  /** No checkpoint may start while this is set. */
  isCopying = false;
  readonly #db: Db;
  readonly #folder: string;
  readonly #connect: (engine: Engine) => Promise<Database>;
  readonly #inTurn = oneAtATime();

  constructor(db: Db, folder: string, connect: (engine: Engine) => Promise<Database>) {
    this.#db = db;
    this.#folder = folder;
    this.#connect = connect;
  }

  /** One at a time, since each takes a copy's disk space and an engine's memory. */
  read<Result>(read: (tx: Db) => Promise<Result>): Promise<Result> {
    const copy = beside(this.#folder, 'copy');
    return this.#inTurn(() => this.#readCopy(copy, read).finally(() => removeFolder(copy)));
  }

  async #readCopy<Result>(copy: string, read: (tx: Db) => Promise<Result>): Promise<Result> {
    this.isCopying = true;
    try {
      // Waits out a checkpoint that has begun.
      await this.#db.execute(sql`select 1`);
      await copyCluster(this.#folder, copy);
    } finally {
      this.isCopying = false;
    }
    const database = await this.#connect(await startEngine(copy, true));
    return database.db.transaction(read).finally(database.close);
  }
}
