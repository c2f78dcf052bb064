import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dropSchema } from './database';
import type { BenchHistory } from './history';
import { type Measured, measureGet, measureNode } from './measure';
import { CLI, withServer } from './server';
import { checkTotals } from './totals';

export interface Engine {
  name: 'embedded' | 'Postgres';
  url?: string;
}

/** What the parts of one run share. */
export interface Bench {
  scratch: string;
  seed: number;
  runs: number;
  databaseUrl?: string;
  requests?: number;
  engines: Engine[];
  /** Generated at the first call. `times` multiplies its size. */
  history(times?: number): BenchHistory;
}

/** A new installation with a home of its own. */
export class Site {
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
  url = '';
  serverPid: number | undefined;

  constructor(home: string, databaseUrl?: string) {
    this.home = home;
    const storage = { HARNESSMETER_DATA_DIR: join(home, 'data'), HARNESSMETER_DATABASE_URL: databaseUrl };
    this.env = { PATH: process.env.PATH, HOME: home, TZ: 'UTC', ...storage };
  }

  get token(): string {
    return readFileSync(join(this.home, 'data', 'token'), 'utf8').trim();
  }

  /** Where a server looks for Claude Code's history. */
  get followed(): string {
    const folder = join(this.home, '.claude', 'projects');
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  run(...args: string[]): Promise<Measured> {
    return measureNode([CLI, ...args], this.env, this.serverPid);
  }

  get(path: string): Promise<Measured> {
    return measureGet(this.url + path, this.token, this.serverPid);
  }

  import({ homes }: BenchHistory): Promise<Measured> {
    return this.run('import', ...homes.map(({ path }) => path));
  }

  /** Fails unless its totals are the generator's. */
  async report({ ledger }: BenchHistory): Promise<Measured> {
    const report = await this.run('report', '--by', 'day', '--format', 'json');
    checkTotals('report', report.output, ledger);
    return report;
  }

  /** The review needs every analysis. */
  derive(): Promise<Measured> {
    return this.get('/api/v1/review');
  }

  async serving<Result>(work: () => Promise<Result>, options: string[] = [], follow?: 'follow'): Promise<Result> {
    const during = (url: string, pid?: number) => {
      [this.url, this.serverPid] = [url, pid];
      return work();
    };
    return withServer(this.env, options, during, follow).finally(() => {
      this.serverPid = undefined;
    });
  }
}

export async function withSite<Result>(
  { scratch }: Bench,
  { url }: Engine,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  const site = new Site(mkdtempSync(join(scratch, 'site-')), url);
  try {
    return await work(site);
  } finally {
    if (url) await dropSchema(url);
    rmSync(site.home, { recursive: true });
  }
}
