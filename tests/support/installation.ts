import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { packageFile } from '@/lib/core/package-files';
import { onCleanUp, scratchFolder } from './scratch';
import { until } from './until';

/** The built command, with a home and a data folder of its own. It inherits nothing but PATH. */
export class Installation {
  home = scratchFolder();
  dataDir = path.join(this.home, 'data');
  env: Record<string, string | undefined>;
  command: string[];
  /** Set by `serve`. */
  url = '';
  link = '';

  constructor(
    env: Record<string, string | undefined> = {},
    command = [process.execPath, packageFile('bin/harnessmeter.mjs')],
  ) {
    this.env = { PATH: process.env.PATH, HOME: this.home, TZ: 'UTC', HARNESSMETER_DATA_DIR: this.dataDir, ...env };
    this.command = command;
  }

  start(...args: string[]) {
    const [program, ...fixed] = this.command;
    const child = spawn(program, [...fixed, ...args], {
      env: this.env,
      cwd: this.home,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    const ended = once(child, 'close').then(([status, signal]) => ({ ...output, status, signal }));
    const stop = (signal = 'SIGTERM') => {
      child.kill(signal);
      return ended;
    };
    onCleanUp(() => stop('SIGKILL'));
    return { child, output, ended, stop, hasEnded: () => child.stderr.closed };
  }

  /** Runs to its end, whether it succeeds or not. */
  attempt(...args: string[]) {
    return this.start(...args).ended;
  }

  async run(...args: string[]) {
    const result = await this.attempt(...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  async report(...args: string[]) {
    return JSON.parse((await this.run('report', '--format', 'json', ...args)).stdout);
  }

  /** Starts `serve` or `demo` on a free port, and waits for its link. */
  async listen(command: string, ...args: string[]) {
    const server = this.start(command, '--port', '0', ...args);
    const printedLink = () => server.output.stderr.match(/http:\S+token=\w+/)?.[0];
    await until('the link', () => printedLink() || server.hasEnded());
    assert(printedLink(), server.output.stderr);
    this.link = printedLink();
    this.url = new URL(this.link).origin;
    return server;
  }

  serve(...args: string[]) {
    return this.listen('serve', ...args);
  }

  get token() {
    return new URL(this.link).searchParams.get('token');
  }

  get storedToken() {
    return fs.readFileSync(path.join(this.dataDir, 'token'), 'utf8').trim();
  }

  fetch(route: string, init: RequestInit = {}) {
    return fetch(this.url + route, { ...init, headers: { authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  /** The JSON of a route under /api/v1/. */
  async get(route: string) {
    const reply = await this.fetch(`/api/v1/${route}`);
    const answer = await reply.json();
    assert.equal(reply.status, 200, answer.error);
    return answer;
  }
}
