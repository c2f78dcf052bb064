import { setMaxListeners } from 'node:events';
import { describeError } from '@/lib/core/errors';
import { pause } from '@/lib/core/waiting';

/** What only a serving process has. */
export interface Runtime {
  signal: AbortSignal;
  /** Where people reach the pages, for links. */
  url: string;
  log(message: string): void;
  ran?(run: JobRun): void;
}

export interface JobRun {
  name: string;
  ms: number;
  failed: boolean;
}

/** Runs at the start and then repeatedly, never twice at once in one process. Servers may share a database. */
export interface Job {
  name: string;
  everyMs: number;
  /** Also runs this long after data arrives. */
  afterIngestMs?: number;
  run(runtime: Runtime): Promise<unknown>;
  /** After the last run, and before the database closes: waits for work that a run left going. */
  finish?(): Promise<unknown>;
}

/** Alerts still go out within two seconds. */
const MOST_PUT_OFF_MS = 1000;

/** Ends a wait early. A ring while nobody waits is remembered. */
class Bell {
  #rung = new AbortController();
  #delayed: { timer: NodeJS.Timeout; since: number } | undefined;

  ring(): void {
    this.#rung.abort();
  }

  /** A ring that is already on its way stands, unless this one may put it off. */
  ringAfter(ms: number, mayPutOff: boolean): void {
    this.#delayed ??= { timer: setTimeout(() => this.ring(), ms).unref(), since: performance.now() };
    if (mayPutOff && performance.now() + ms - this.#delayed.since <= MOST_PUT_OFF_MS) this.#delayed.timer.refresh();
  }

  async wait(mostMs: number): Promise<void> {
    await pause(mostMs, this.#rung.signal);
    clearTimeout(this.#delayed?.timer);
    [this.#rung, this.#delayed] = [new AbortController(), undefined];
  }
}

export class Jobs {
  runtime: Runtime | undefined;
  readonly #bells = new Map<Job, Bell>();

  wake(name: string): void {
    for (const [job, bell] of this.#bells) if (job.name === name) bell.ring();
  }

  /** During a flood the jobs wait a little for a lull, since each run would do much of the last one's work again. */
  ingested(isFlood: boolean): void {
    for (const [job, bell] of this.#bells)
      if (job.afterIngestMs !== undefined) bell.ringAfter(job.afterIngestMs, isFlood);
  }

  /** Resolves once the signal has aborted and every job has stopped. A failure is logged once, and tried again. */
  async run(jobs: Job[], runtime: Runtime): Promise<void> {
    this.runtime = runtime;
    setMaxListeners(0, runtime.signal);
    await Promise.all(jobs.map((job) => this.#repeat(job, runtime)));
  }

  async #repeat(job: Job, runtime: Runtime): Promise<void> {
    const bell = new Bell();
    this.#bells.set(job, bell);
    runtime.signal.addEventListener('abort', () => bell.ring());
    let lastFailure = '';
    while (!runtime.signal.aborted) {
      const since = performance.now();
      const failure = await job.run(runtime).then(() => '', describeError);
      runtime.ran?.({ name: job.name, ms: performance.now() - since, failed: failure !== '' });
      if (failure && failure !== lastFailure && !runtime.signal.aborted) {
        runtime.log(`The ${job.name} job failed, and will be tried again: ${failure}`);
      }
      lastFailure = failure;
      await bell.wait(job.everyMs);
    }
    await job.finish?.();
  }
}
