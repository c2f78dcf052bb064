// Runs the cases in a child under a memory cap and a deadline, and carries on after each one that kills it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Address } from './api';
import { type Server, startServer } from './server';
import { cpuSecondsOf, peakMibOf } from './usage';

interface Case {
  name: string;
  /** -1 while the target prepares. */
  index: number;
}

export type Report = Case & { failure?: string; refused?: boolean };

export interface Job {
  seed: number;
  /** How many times the quick run's cases. */
  scale: number;
  /** A pattern for the targets to run. */
  names: string;
  /** Where to carry on. A null index passes over that target. */
  first?: { name: string; index: number | null };
  folder: string;
  address?: Address;
}

export interface Caps {
  /** For one case, in the child and the server together. */
  cpuSeconds: number;
  childMib: number;
  /** Without it, no server is started. */
  serverMib?: number;
}

export interface Outcome {
  targets: Map<string, { cases: number; refused: number; cpuSeconds: number }>;
  fail(failure: string): void;
  serverPeakMib: number;
}

/** For a case that waits for ever without computing. */
const MOST_WAIT_MS = 180_000;
const LOOK_EVERY_MS = 50;

/** Returns the case at which the child or the server was lost, if one was. */
async function runChild(script: string, job: Job, caps: Caps, outcome: Outcome, server?: Server) {
  const child = spawn(process.execPath, [`--max-old-space-size=${caps.childMib}`, script, JSON.stringify(job)], {
    env: { PATH: process.env.PATH, HOME: job.folder, TZ: 'UTC' },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const cpuSeconds = () => cpuSecondsOf(child.pid) + (server ? cpuSecondsOf(server.pid) : 0);
  let current = { name: 'start', index: -1, cpu: cpuSeconds(), at: performance.now() };
  let [verdict, log] = ['', ''];
  child.stderr.on('data', (text) => {
    log += text;
  });
  createInterface(child.stdio[3] as Readable).on('line', (line) => {
    const { name, index, failure, refused }: Report = JSON.parse(line);
    const tally = outcome.targets.get(name) ?? { cases: 0, refused: 0, cpuSeconds: 0 };
    outcome.targets.set(name, tally);
    if (failure) outcome.fail(`${name}:${index} ${failure}`);
    else if (refused) tally.refused += 1;
    else if (!verdict && server?.isAlive() !== false) {
      const cpu = cpuSeconds();
      tally.cases += index < 0 ? 0 : 1;
      (outcome.targets.get(current.name) ?? tally).cpuSeconds += Math.max(0, cpu - current.cpu);
      current = { name, index, cpu, at: performance.now() };
    }
  });
  const fault = () => {
    if (server && !server.isAlive()) return 'crash of the server';
    if (server && peakMibOf(server.pid) > caps.serverMib) return `blow-up: the server took over ${caps.serverMib} MiB`;
    if (peakMibOf(child.pid) > caps.childMib) return `blow-up: over ${caps.childMib} MiB`;
    if (current.index >= 0 && cpuSeconds() - current.cpu > caps.cpuSeconds)
      return `hang: over ${caps.cpuSeconds} s of CPU`;
    return performance.now() - current.at > MOST_WAIT_MS ? 'hang: no progress' : '';
  };
  const watch = setInterval(() => {
    verdict ||= fault();
    if (verdict) child.kill('SIGKILL');
  }, LOOK_EVERY_MS);
  const [status, signal] = await once(child, 'close');
  clearInterval(watch);
  verdict ||= fault();
  if (status === 0 && !verdict) return undefined;
  const cause = log.match(/^.*(Error|FATAL).*$/m)?.[0] ?? signal ?? `status ${status}`;
  verdict ||= `${/out of memory/.test(log) ? 'blow-up' : 'crash'}: ${cause.slice(0, 300)}`;
  outcome.fail(`${current.name}:${current.index} ${verdict}`);
  return current;
}

export async function supervise(script: string, job: Job, caps: Caps, fail: Outcome['fail']): Promise<Outcome> {
  const outcome: Outcome = { targets: new Map(), fail, serverPeakMib: 0 };
  for (let { first } = job; ; ) {
    const server = caps.serverMib ? await startServer(job.folder) : undefined;
    try {
      const lost = await runChild(script, { ...job, first, address: server?.address }, caps, outcome, server);
      if (server) outcome.serverPeakMib = Math.max(outcome.serverPeakMib, peakMibOf(server.pid));
      if (!lost || lost.name === 'start') return outcome;
      first = { name: lost.name, index: lost.index < 0 ? null : lost.index + 1 };
    } finally {
      await server?.stop();
    }
  }
}
