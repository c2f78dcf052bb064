// One round of collecting. Whoever makes a `Collector` holds the lock of its folder.
import { spoolIn } from '@/collectors/runtime/spool';
import { drainSpool } from '@/collectors/runtime/spool-drain';
import type { Batch } from '@/lib/core/batch';
import { HOUR_MS } from '@/lib/core/durations';
import { type Choices, readChoices, standingOf } from './choices';
import { withContinuity } from './continuity';
import type { Enrolment } from './enrolment';
import { Harnesses } from './harnesses';
import { History, type Watching } from './history';
import { Outbox, Withdrawn } from './outbox';
import type { Link } from './server-link';
import { Waiting } from './waiting';
import { Whereabouts } from './whereabouts';

const SCAN_EVERY_MS = 60_000;
/** Each shows whether the server still has all that it acknowledged. */
const HELLO_EVERY_MS = 300_000;

export interface Sent {
  facts: number;
  inventories: number;
}

export interface CollectorOptions extends Watching {
  link: Link;
  log(message: string): void;
}

export class Collector {
  readonly waiting: Waiting;
  readonly #folder: string;
  readonly #enrolment: Enrolment;
  readonly #options: CollectorOptions;
  readonly #whereabouts: Whereabouts;
  readonly #history: History;
  readonly #harnesses: Harnesses;
  readonly #choices = (): Choices => readChoices(this.#folder);
  readonly #doneAt = { hello: 0, trim: 0, scan: 0 };

  constructor(folder: string, enrolment: Enrolment, options: CollectorOptions) {
    this.#folder = folder;
    this.#enrolment = enrolment;
    this.#options = { ...options, link: withContinuity(options.link, folder, options.log) };
    this.#whereabouts = new Whereabouts(folder);
    this.#history = new History(folder, enrolment, this.#whereabouts, options);
    this.#harnesses = new Harnesses(folder, enrolment);
    this.waiting = new Waiting(folder);
  }

  async #every(periodMs: number, step: 'hello' | 'trim' | 'scan', run: () => unknown): Promise<void> {
    if (Math.abs(Date.now() - this.#doneAt[step]) < periodMs) return;
    await run();
    this.#doneAt[step] = Date.now();
  }

  #mayLeave(): (key: string) => boolean {
    const choices = this.#choices();
    return (key) => this.#whereabouts.mayLeave([key], choices);
  }

  /** The server is told only how many, so that it can say that its totals may be short. */
  #countWaiting(): number {
    const choices = this.#choices();
    return this.#whereabouts.projects().filter(({ folder }) => standingOf(choices, folder) === 'waiting').length;
  }

  /** Learns which projects there are, and where each session ran. It sends nothing. */
  async survey(): Promise<void> {
    const ingest = async (batch: Batch): Promise<void> => {
      this.#whereabouts.noteFacts(batch.facts, Date.now());
      this.#whereabouts.save();
      this.waiting.add(batch);
    };
    const { noteFolder } = this.#whereabouts;
    const draining = { ...this.#enrolment.sender, signal: this.#options.signal, noteFolder, batchFiles: 1 };
    try {
      await drainSpool(spoolIn(this.#folder), { ingest }, draining);
      await this.#history.survey();
    } finally {
      this.#history.save();
    }
    await this.#every(HOUR_MS, 'trim', () => this.waiting.trim(this.#mayLeave()));
  }

  /** Sends all that is approved and not yet acknowledged. Unless it is `routine`, no step waits for its turn. */
  async round(routine = false): Promise<Sent> {
    const { link, signal, log } = this.#options;
    const outbox = new Outbox(link, this.#whereabouts, this.#choices);
    let inventories = 0;
    await this.survey();
    try {
      await this.#every(routine ? HELLO_EVERY_MS : 0, 'hello', () => link.hello(this.#countWaiting()));
      // Files come first, since they can show that a session has moved into another project.
      await this.#history.send(outbox, this.#choices());
      await this.waiting.send(outbox, this.#mayLeave());
      await this.#every(routine ? SCAN_EVERY_MS : 0, 'scan', async () => {
        const sending = { link, signal, choices: this.#choices, onFailure: log };
        inventories = await this.#harnesses.send(this.#whereabouts.projects(), sending);
      });
    } catch (error) {
      this.#doneAt.hello = 0;
      if (error instanceof Withdrawn) return await this.round();
      throw error;
    } finally {
      this.#history.save();
    }
    return { facts: outbox.sentFacts, inventories };
  }
}
