// Where each size of the history is kept: a folder, and on Postgres a database beside the one that was given.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { databaseOn, runOn } from '../../support/postgres';
import { openSite, type Site } from './site';

export const SIZES = ['empty', 'tenth', 'full'] as const;
export type Size = (typeof SIZES)[number];

const databaseOf = (size: Size): string => `harnessmeter_bench_${process.pid}_${size}`;

export class Places {
  readonly #open = new Map<Size, Site>();

  constructor(
    readonly folder: string,
    readonly serverUrl?: string,
  ) {}

  async create(size: Size): Promise<Site> {
    await this.#onServer(`create database ${databaseOf(size)}`);
    return this.#start(size);
  }

  /** The original is closed meanwhile, so both come back. */
  async copy(from: Size, to: Size): Promise<[Site, Site]> {
    await this.#open.get(from)?.close();
    this.#open.delete(from);
    cpSync(join(this.folder, from), join(this.folder, to), { recursive: true });
    await this.#onServer(`create database ${databaseOf(to)} template ${databaseOf(from)} strategy file_copy`);
    return [await this.#start(from), await this.#start(to)];
  }

  async remove(): Promise<void> {
    for (const site of this.#open.values()) await site.close();
    for (const size of SIZES) await this.#onServer(`drop database if exists ${databaseOf(size)}`);
    rmSync(this.folder, { recursive: true, force: true });
  }

  async #start(size: Size): Promise<Site> {
    const url = this.serverUrl && databaseOn(this.serverUrl, databaseOf(size));
    const site = await openSite(join(this.folder, size), url);
    this.#open.set(size, site);
    return site;
  }

  async #onServer(statement: string): Promise<void> {
    if (this.serverUrl) await runOn(this.serverUrl, statement);
  }
}
