import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Db } from '@/db/client';
import { openDatabase } from '@/db/open';
import { packageFile } from '@/lib/core/package-files';
import { databaseOn, runOn } from '../support/postgres';
import { onCleanUp } from '../support/scratch';
import { TeamServer } from '../support/team';
import { until } from '../support/until';

const COMMAND_PATIENCE_MS = 300_000;

export const preload = (name: string) => `--import=${pathToFileURL(packageFile('tests/faults/preloads', name))}`;

/** An installation on the embedded database, or on a database of its own in the Postgres server given. */
export class Site extends TeamServer {
  postgres?: string;
  #database = `faults_${randomBytes(6).toString('hex')}`;
  #started = [];

  static async create(postgres?: string, from?: Site) {
    const site = Object.assign(new Site(), { postgres });
    if (from && fs.existsSync(from.dataDir)) fs.cpSync(from.dataDir, site.dataDir, { recursive: true });
    if (!postgres) return site;
    await runOn(postgres, `create database ${site.#database} template ${from ? from.#database : 'template1'}`);
    site.env.HARNESSMETER_DATABASE_URL = site.databaseUrl;
    onCleanUp(() => site.discard());
    return site;
  }

  /** With its database made, and the history imported if one is given. */
  static async holding(postgres?: string, history?: { path: string }) {
    const site = await Site.create(postgres);
    await site.run(...(history ? ['import', history.path] : ['report']));
    return site;
  }

  get databaseUrl() {
    return this.postgres && databaseOn(this.postgres, this.#database);
  }

  get operator() {
    return { authorization: `Bearer ${this.token}` };
  }

  /** Nothing may be running on it. */
  copy() {
    return Site.create(this.postgres, this);
  }

  start(...args: string[]) {
    this.#started.push(super.start(...args));
    return this.#started.at(-1);
  }

  /** A command that hangs is a failure too. */
  async attempt(...args: string[]) {
    const { hasEnded, ended } = this.start(...args);
    await until(`"${args[0]}" to end`, hasEnded, COMMAND_PATIENCE_MS);
    return ended;
  }

  get running() {
    return this.#started.filter(({ hasEnded }) => !hasEnded()).map(({ child }) => child.pid);
  }

  serve(...args: string[]) {
    return super.serve('--no-watch', ...args);
  }

  /** Serves for as long as `work` takes. */
  async serving<Result>(work: () => Promise<Result>) {
    const server = await this.serve();
    return work().finally(server.stop);
  }

  /** Shifts the clock of this site's processes, running ones too. Call it first before they start. */
  setClock(aheadMs: number) {
    const file = path.join(this.home, 'clock');
    fs.writeFileSync(`${file}.new`, `${aheadMs}`);
    fs.renameSync(`${file}.new`, file);
    Object.assign(this.env, { NODE_OPTIONS: preload('clock.mjs'), FAULT_CLOCK: file });
  }

  /** For setting a scene and for measuring. Of an embedded database, nothing may be running. */
  async inDatabase<Result>(work: (db: Db) => Promise<Result>, databasePath = path.join(this.dataDir, 'database')) {
    const { db, close } = await openDatabase({ databasePath }, this.databaseUrl);
    return work(db).finally(close);
  }

  async discard() {
    await Promise.all(this.#started.splice(0).map(({ stop }) => stop('SIGKILL')));
    fs.rmSync(this.home, { recursive: true, force: true });
    if (this.postgres) await runOn(this.postgres, `drop database if exists ${this.#database} with (force)`);
    this.postgres = undefined;
  }
}
