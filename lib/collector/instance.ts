// One process at a time collects. Commands do the work themselves, or have the running collector do it.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import { installScript } from '@/lib/hook/install';
import { enrolmentIn, launcherIn } from '@/lib/installation/collector-places';
import { type Holder, type Lock, tryLockFolder } from '@/lib/installation/lock';
import { Collector, type CollectorOptions } from './collector';
import { type Enrolment, requireEnrolment, stillHolds } from './enrolment';
import { ServerLink } from './server-link';
import { readRequest, readStatus, recordRound, requestRound, type Status } from './status';
import { writeJson } from './stored';

const RETRY_MS = 100;
const STOPPING_MS = 30_000;

export type Reporting = Pick<CollectorOptions, 'log' | 'onProgress'>;

export const tryLock = (folder: string, command: string): { lock: Lock } | { holder: Holder | undefined } =>
  tryLockFolder({ path: folder }, command);

export function isRunning(folder: string): boolean {
  const attempt = tryLock(folder, 'status');
  if ('lock' in attempt) attempt.lock.release();
  return 'holder' in attempt;
}

/** Has the hooks start this very program from now on. */
export function installLauncher(folder: string): void {
  const dataFolder = path.dirname(folder);
  const program = packageFile('bin', 'harnessmeter.mjs');
  installScript(dataFolder);
  writeJson(launcherIn(folder), [process.execPath, program, 'collect', '--background', '--data-dir', dataFolder]);
}

/** Its signal aborts when `stop` does, or once the enrolment has been replaced or removed. */
export function openCollector(
  folder: string,
  enrolment: Enrolment,
  reporting: Reporting,
  stop = new AbortController(),
): Collector {
  const { signal } = stop;
  const watch = setInterval(() => {
    if (!stillHolds(folder, enrolment)) stop.abort(new UserError('Stopped, because the enrolment has changed.'));
  }, 500).unref();
  signal.addEventListener('abort', () => clearInterval(watch));
  return new Collector(folder, enrolment, { ...reporting, signal, link: new ServerLink(enrolment, signal) });
}

/** Gives the status of a running collector's next round, or else whatever `work` does in this process. */
async function hereOrThere<Result>(
  folder: string,
  reporting: Reporting,
  work: (collector: Collector, signal: AbortSignal) => Promise<Result>,
): Promise<Result | Status> {
  for (let requested = false; ; await sleep(RETRY_MS)) {
    const enrolment = requireEnrolment(folder);
    const attempt = tryLock(folder, 'collect');
    if ('lock' in attempt) {
      const stop = new AbortController();
      try {
        return await work(openCollector(folder, enrolment, reporting, stop), stop.signal);
      } finally {
        stop.abort();
        attempt.lock.release();
      }
    }
    if (!requested) requestRound(folder);
    requested = true;
    const status = readStatus(folder);
    if (status && status.request === readRequest(folder)) return status;
  }
}

export const collectNow = (folder: string, reporting: Reporting): Promise<Status> =>
  hereOrThere(folder, reporting, (collector, signal) => recordRound(folder, collector, { signal }));

export async function surveyNow(folder: string, reporting: Reporting): Promise<void> {
  await hereOrThere(folder, reporting, (collector) => collector.survey());
}

/** Removes the key, which a running collector takes as its cue to stop. */
export async function stopCollector(folder: string): Promise<void> {
  if (!fs.existsSync(folder)) return;
  fs.rmSync(enrolmentIn(folder), { force: true });
  for (const since = performance.now(); isRunning(folder); await sleep(RETRY_MS)) {
    if (performance.now() - since > STOPPING_MS) {
      throw new UserError(`The key is removed, but the collector has not stopped. End it, then delete ${folder}.`);
    }
  }
}

export async function unenrol(folder: string): Promise<void> {
  await stopCollector(folder);
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
