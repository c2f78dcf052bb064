import type { Batch } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { errorCode } from '@/lib/core/errors';
import { countFacts, FactSet } from '@/lib/core/fact-set';
import { reportedIn } from '@/lib/identity/attribute';
import type { Uploader } from '@/lib/identity/uploader';

const MOST_WAITING_FACTS = 200_000;
/** How much of that one key may take. */
const KEY_SHARE = 1 / 4;
const FACTS_PER_COMMIT = 10_000;
const FEW_FACTS = 200;

export class QueueFull extends Error {}

type Commit = (batch: Batch, uploader?: Uploader) => Promise<void>;

interface Waiting {
  batch: Batch;
  uploader: Uploader | undefined;
  size: number;
  arrivedAt: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** Two people's facts are never merged here, since only ingest can tell whether they conflict. */
function laneOf(batch: Batch, uploader?: Uploader): string {
  if (!uploader) return '';
  return JSON.stringify([uploader.key.id, uploader.person ?? [...new Set(reportedIn(batch.facts))].sort()]);
}

/**
 * Commits together whatever a sender sent during the last commit, so that many small batches cost few transactions.
 * Senders take turns, so that one's backlog does not hold up the others.
 */
export class IngestQueue {
  readonly #commit: Commit;
  readonly #most: number;
  /** In the order of their turns. */
  readonly #lanes = new Map<string, Waiting[]>();
  readonly #sizeByKey = new Map<string | undefined, number>();
  #size = 0;
  #running = false;

  constructor(commit: Commit, most = MOST_WAITING_FACTS) {
    this.#commit = commit;
    this.#most = most;
  }

  /** Resolves after the commit that holds the batch. */
  submit(batch: Batch, uploader?: Uploader): Promise<void> {
    if (!this.#hasRoom(uploader)) return Promise.reject(new QueueFull());
    // At least one, so that a flood of empty batches is bounded too.
    const size = 1 + countFacts(batch.facts);
    this.#count(uploader, size);
    return new Promise((resolve, reject) => {
      const lane = laneOf(batch, uploader);
      const waiting = this.#lanes.get(lane) ?? [];
      waiting.push({ batch, uploader, size, arrivedAt: Date.now(), resolve, reject });
      this.#lanes.set(lane, waiting);
      if (!this.#running) void this.#run();
    });
  }

  /** There is spare room for those who have nothing waiting. */
  #hasRoom(uploader?: Uploader): boolean {
    const own = this.#sizeByKey.get(uploader?.key.id) ?? 0;
    if (own === 0) return this.#size < 2 * this.#most;
    return this.#size < this.#most && (!uploader || own < this.#most * KEY_SHARE);
  }

  #count(uploader: Uploader | undefined, change: number): void {
    const own = (this.#sizeByKey.get(uploader?.key.id) ?? 0) + change;
    if (own === 0) this.#sizeByKey.delete(uploader?.key.id);
    else this.#sizeByKey.set(uploader?.key.id, own);
    this.#size += change;
  }

  async #run(): Promise<void> {
    this.#running = true;
    // A map's iterator also visits what is added meanwhile.
    for (const [lane, waiting] of this.#lanes) {
      if ((await this.#serve(lane, waiting)) <= FEW_FACTS) continue;
      // An agent waits for its hook, and must not wait behind a turn of every backfill.
      const live = [...this.#lanes].filter(([, own]) => sumOf(own, ({ size }) => size) <= FEW_FACTS);
      for (const each of live) await this.#serve(...each);
    }
    this.#running = false;
  }

  /** Commits the front of a lane, and sends the lane to the back. Returns how much that was. */
  async #serve(lane: string, waiting: Waiting[]): Promise<number> {
    const machine = waiting[0]?.uploader?.machine.id;
    let taken = 0;
    const end = waiting.findIndex(({ size, uploader }, index) => {
      taken += size;
      return index > 0 && (taken > FACTS_PER_COMMIT || uploader?.machine.id !== machine);
    });
    const group = waiting.splice(0, end === -1 ? waiting.length : end);
    await this.#commitGroup(group);
    for (const { uploader, size } of group) this.#count(uploader, -size);
    this.#lanes.delete(lane);
    if (waiting.length > 0) this.#lanes.set(lane, waiting);
    return sumOf(group, ({ size }) => size);
  }

  async #commitGroup(group: Waiting[]): Promise<void> {
    try {
      const facts = new FactSet();
      for (const { batch } of group) facts.addAll(batch.facts);
      const receipts = group.flatMap(({ batch }) => batch.receipts ?? []);
      const arrivedAt = Math.min(...group.map((each) => each.arrivedAt));
      await this.#commit({ facts: facts.take(), checkpoints: [], receipts, arrivedAt }, group.at(-1)?.uploader);
      for (const { resolve } of group) resolve();
    } catch (error) {
      // A refusal of the data (SQL classes 22 and 23) is one sender's fault, and must not fail the others.
      if (group.length > 1 && /^2[23]/.test(errorCode(error) ?? ''))
        for (const one of group) await this.#commitGroup([one]);
      else for (const { reject } of group) reject(error);
    }
  }
}
