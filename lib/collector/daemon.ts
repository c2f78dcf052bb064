// Collects until stopped.
import fs from 'node:fs';
import type { Server } from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { statOf } from '@/collectors/harness/stamp';
import { sourceOf, spoolIn } from '@/collectors/runtime/spool';
import { errorCode } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import type { Upload } from '@/lib/core/protocol';
import { PULSE_MS, pulseIn } from '@/lib/installation/collector-places';
import type { Lock } from '@/lib/installation/lock';
import { requireEnrolment } from './enrolment';
import { installLauncher, openCollector, type Reporting, tryLock } from './instance';
import { listenForTelemetry } from './receiver';
import { readRequest, recordRound, type Status } from './status';
import { ifPresent } from './stored';

const TICK_MS = 500;
const BUSY_MS = 5000;
const IDLE_MS = 60_000;
/** How long after an agent's last sign of life rounds stay frequent. */
const STAYS_BUSY_MS = 120_000;
const MOST_BACKOFF_MS = 300_000;
/** A command holds the lock for a moment. Whoever holds it longer is collecting. */
const BACKGROUND_PATIENCE_MS = 3000;

/** Spread, so that a team's collectors do not all come back at the same moment. */
export function backoffMs(failures: number, retryAfterMs: number, random = Math.random()): number {
  const doubled = Math.min(MOST_BACKOFF_MS, BUSY_MS * 2 ** (failures - 1));
  return Math.max(doubled * (0.5 + random / 2), Math.min(retryAfterMs, 12 * MOST_BACKOFF_MS));
}

const programStamp = (): number | undefined => statOf(packageFile('dist', 'cli.js'))?.ctimeMs;

async function takeLock(folder: string, { background, log, stop }: Running): Promise<Lock | undefined> {
  for (let waited = 0; !stop.signal.aborted; waited += TICK_MS) {
    requireEnrolment(folder);
    const attempt = tryLock(folder, 'collect');
    if ('lock' in attempt) return attempt.lock;
    if (waited === BACKGROUND_PATIENCE_MS && background) break;
    if (waited === BACKGROUND_PATIENCE_MS) log('Another collector is running. This one takes over when it stops.');
    await sleep(TICK_MS);
  }
  return undefined;
}

export interface Running extends Reporting {
  stop: AbortController;
  /** Started by a hook, so it gives way to a collector that already runs. */
  background?: boolean;
}

async function keepCollecting(folder: string, { stop, ...reporting }: Running): Promise<void> {
  const { signal } = stop;
  const [enrolment, program] = [requireEnrolment(folder), programStamp()];
  const collector = openCollector(folder, enrolment, reporting, stop);
  let [activeAt, failures] = [performance.now(), 0];
  let receiver: Server | undefined;
  let last: Status | undefined;

  function keep(upload: Upload): void {
    collector.waiting.add(upload);
    activeAt = performance.now();
  }

  /** Says why not, if it cannot. Files and hooks are collected all the same. */
  async function listen(): Promise<string | null> {
    try {
      receiver ??= await listenForTelemetry({ ...enrolment, dataFolder: path.dirname(folder), keep });
      return null;
    } catch (error) {
      return `Cannot take telemetry on port ${enrolment.port} (${errorCode(error)}). Run "harnessmeter connect --server ${enrolment.server} --port PORT" with a free one.`;
    }
  }

  function report(status: Status): void {
    if (status.deaf && !last?.deaf) reporting.log(status.deaf);
    if (status.problem?.message === last?.problem?.message) return;
    reporting.log(status.problem?.message ?? `Sending to ${enrolment.server} again.`);
  }

  async function untilDue({ problem, request }: Status): Promise<void> {
    const [since, backoff] = [performance.now(), problem && backoffMs(failures, problem.retryAfterMs)];
    while (readRequest(folder) === request) {
      await sleep(TICK_MS, undefined, { signal });
      if (!problem && ifPresent(() => fs.readdirSync(spoolIn(folder)))?.some(sourceOf)) activeAt = performance.now();
      const now = performance.now();
      if (now - since >= (backoff ?? (now - activeAt < STAYS_BUSY_MS ? BUSY_MS : IDLE_MS))) return;
    }
  }

  try {
    reporting.log(`Collecting for ${enrolment.server}`);
    while (programStamp() === program) {
      const routine = last?.request === readRequest(folder);
      const status = await recordRound(folder, collector, { signal, routine, deaf: await listen() });
      report(status);
      [last, failures] = [status, status.problem ? failures + 1 : 0];
      if (status.sent.facts > 0) activeAt = performance.now();
      await untilDue(status);
    }
    reporting.log('Stopped, because Harnessmeter was upgraded or removed.');
  } finally {
    receiver?.close().closeAllConnections();
  }
}

export async function runCollector(folder: string, running: Running): Promise<void> {
  const lock = await takeLock(folder, running);
  if (!lock) return;
  // On a full disk the hooks merely start collectors that give way.
  const beat = (): void => fs.writeFile(pulseIn(folder), '', { mode: 0o600 }, () => {});
  const pulse = setInterval(beat, PULSE_MS);
  try {
    beat();
    installLauncher(folder);
    await keepCollecting(folder, running);
  } catch (error) {
    if (!running.stop.signal.aborted) throw error;
  } finally {
    clearInterval(pulse);
    fs.rmSync(pulseIn(folder), { force: true });
    lock.release();
  }
}
