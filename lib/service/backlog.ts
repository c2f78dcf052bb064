import type { Batch } from '@/lib/core/batch';
import type { FeatureContext } from '@/lib/feature/feature';
import type { Job } from '@/lib/feature/jobs';
import { behind } from '@/lib/rollups/derived';

const EVERY_MS = 30_000;
const LULL_MS = 1000;
/** A session that is being followed brings a few at a time. */
const LEAST_BATCH_REQUESTS = 200;
/** Less is analysed in little more time than a page takes anyway. */
const LEAST_BACKLOG = { requests: 5000, sessions: 200 };

/** Imported history that the analyses have yet to catch up with. Meanwhile pages show what there is, and say so. */
export class Backlog {
  readonly #context: FeatureContext;
  #lull: NodeJS.Timeout | undefined;
  #arrived = 0;
  #analysed: number | undefined;
  isOpen = false;

  /** Keeps the rollups, the analyses and the database itself up to date. */
  readonly job: Job = { name: 'upkeep', everyMs: EVERY_MS, run: ({ signal }) => this.#catchUp(signal) };

  constructor(context: FeatureContext) {
    this.#context = context;
  }

  note({ checkpoints, facts: { requests } }: Batch): void {
    if (!this.#context.runtime() || checkpoints.length === 0 || requests.length < LEAST_BATCH_REQUESTS) return;
    this.#arrived += requests.length;
    this.isOpen ||= this.#arrived - (this.#analysed ?? 0) >= LEAST_BACKLOG.requests;
    this.#lull = this.#lull?.refresh() ?? setTimeout(() => this.#context.wake(this.job.name), LULL_MS).unref();
  }

  async #catchUp(signal: AbortSignal): Promise<void> {
    const { db, derivations, derive } = this.#context;
    const arrived = this.#arrived;
    try {
      // An import with no server running leaves the analyses to the next one that starts.
      for (const derivation of this.#analysed === undefined ? derivations() : [])
        if ((await behind(db, derivation, LEAST_BACKLOG.sessions)).length === LEAST_BACKLOG.sessions)
          this.isOpen = true;
      await derive(signal);
    } finally {
      // After a failure too, so that pages meet the fault rather than hide it.
      this.#analysed = arrived;
      this.isOpen &&= this.#arrived > arrived;
    }
  }
}
