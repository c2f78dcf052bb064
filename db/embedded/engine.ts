import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { describeError, UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import { checkCluster, prepareCluster } from './cluster';

export interface Engine {
  folder: string;
  worker: Worker;
  /** Resolves once it takes queries. */
  ready: Promise<unknown>;
  /** Rejects if it stops without being asked to. */
  stopped: Promise<void>;
}

/** How much a function of Postgres runs before V8 optimises it. Compiling costs a command more than it saves. */
let tieringBudget = 1e9;

/** A server runs for long enough to gain. Call it before the engine starts. */
export function optimiseSooner(): void {
  tieringBudget = 2e7;
}

/** Starts PGlite on a folder whose lock the caller holds. */
export async function startEngine(folder: string, isThrowAway = false): Promise<Engine> {
  await prepareCluster(folder);
  return launchEngine(folder, isThrowAway);
}

/** The same for a folder that is in place. After a crash, Postgres recovers it to its last commit. */
export function launchEngine(folder: string, isThrowAway = false): Engine {
  checkCluster(folder);
  setFlagsFromString(`--wasm-tiering-budget=${tieringBudget}`);
  const worker = new Worker(packageFile('dist', 'database-worker.js'), { workerData: { folder, isThrowAway } });
  const stopped = once(worker, 'exit')
    .then(([code]) => {
      if (code !== 0) throw new Error(`exit code ${code}`);
    })
    .catch((error: unknown) => {
      throw new UserError(
        `The embedded database in ${folder} stopped (${describeError(error)}). Check free disk space and permissions.`,
      );
    });
  const ready = Promise.race([new Promise((resolve) => worker.once('message', resolve)), stopped]);
  ready.catch(() => {});
  return { folder, worker, ready, stopped };
}
