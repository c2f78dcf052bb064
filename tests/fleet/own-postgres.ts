import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';
import { freePort } from '../support/ports';
import { onCleanUp, scratchFolder } from '../support/scratch';
import { until } from '../support/until';

const printed = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** A Postgres server that a test may kill, from the programs in TEST_POSTGRES_BIN or else those of pg_config. */
export async function ownPostgres(folder = scratchFolder()) {
  const bin = process.env.TEST_POSTGRES_BIN ?? printed('pg_config', '--bindir');
  // Postgres refuses to run as root.
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(printed('id', flag, ...(process.getuid() ? [] : ['postgres']))));
  fs.chownSync(folder, uid, gid);
  const options = { uid, gid, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  execFileSync(path.join(bin, 'initdb'), ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '-N'], options);

  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  let running: { child: ReturnType<typeof spawn>; ended: Promise<unknown> };

  async function rows(text: string) {
    const client = postgres(url, { max: 1 });
    return client.unsafe(text).finally(() => client.end());
  }

  /** After a kill it tries again, since Postgres does not start until the last old process is gone. */
  async function start() {
    const settings = ['-D', folder, '-p', `${port}`, '-c', 'listen_addresses=127.0.0.1', '-k', ''];
    const isUp = () => {
      if (!running || running.child.exitCode !== null || running.child.signalCode) {
        const child = spawn(path.join(bin, 'postgres'), settings, { ...options, stdio: 'ignore' });
        running = { child, ended: once(child, 'exit') };
      }
      return rows('select').catch(() => sleep(200));
    };
    await until('Postgres', isUp);
  }

  /** As a power cut would, except that the disk's cache survives. Any process that is missed ends with its parent. */
  async function kill() {
    const others = await rows('select pid from pg_stat_activity where pid <> pg_backend_pid()');
    for (const pid of [running.child.pid, ...others.map((row) => row.pid)]) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It had ended by itself.
      }
    }
    await running.ended;
  }

  /** As an operator's restart does: it ends the sessions, and writes a checkpoint. */
  const stop = () => running.child.kill('SIGINT') && running.ended;

  await start();
  onCleanUp(() => running.child.kill('SIGQUIT') && running.ended);
  return { url, rows, start, stop, kill };
}
