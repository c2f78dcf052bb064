import type { Batch } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { errorCode } from '@/lib/core/errors';
import { FactSet } from '@/lib/core/fact-set';

const MOST_WAITING_FACTS = 200_000;
const FACTS_PER_COMMIT = 10_000;

export class QueueFull extends Error {}

interface Waiting {
  batch: Batch;
  size: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** Commits together whatever arrived during the last commit, so that many small senders cost few transactions. */
export class IngestQueue {
  readonly #commit: (batch: Batch) => Promise<void>;
  readonly #most: number;
  readonly #waiting: Waiting[] = [];
  #size = 0;
  #running = false;

  constructor(commit: (batch: Batch) => Promise<void>, most = MOST_WAITING_FACTS) {
    this.#commit = commit;
    this.#most = most;
  }

  /** Resolves after the commit that holds the batch. */
  submit(batch: Batch): Promise<void> {
    if (this.#size >= this.#most) return Promise.reject(new QueueFull());
    // At least one, so that a flood of empty batches is bounded too.
    const size = 1 + sumOf(Object.values<unknown[]>(batch.facts), (facts) => facts.length);
    this.#size += size;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ batch, size, resolve, reject });
      if (!this.#running) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#waiting.length > 0) {
      let taken = 0;
      const end = this.#waiting.findIndex(({ size }, index) => {
        taken += size;
        return index > 0 && taken > FACTS_PER_COMMIT;
      });
      const group = this.#waiting.splice(0, end === -1 ? this.#waiting.length : end);
      await this.#commitGroup(group);
      this.#size -= sumOf(group, ({ size }) => size);
    }
    this.#running = false;
  }

  async #commitGroup(group: Waiting[]): Promise<void> {
    try {
      const facts = new FactSet();
      for (const { batch } of group) facts.addAll(batch.facts);
      await this.#commit({
        facts: facts.take(),
        checkpoints: [],
        receipts: group.flatMap(({ batch }) => batch.receipts ?? []),
      });
      for (const { resolve } of group) resolve();
    } catch (error) {
      // A refusal of the data (SQL classes 22 and 23) is one sender's fault, and must not fail the others.
      if (group.length > 1 && /^2[23]/.test(errorCode(error) ?? ''))
        for (const one of group) await this.#commitGroup([one]);
      else for (const { reject } of group) reject(error);
    }
  }
}
