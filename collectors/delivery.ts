import type { Batch, Receipt } from '@/lib/core/batch';
import { FactSet } from '@/lib/core/fact-set';
import type { Channel } from '@/lib/core/vocabulary';
import { refuseTooManyRecords } from './body-parts';
import { type AdapterContext, type Repository, reasonOf } from './format';

/** The client in the receipts of telemetry that no adapter takes. */
export const NO_CLIENT = 'other';

/** What a live channel delivered: its facts, and how many records were taken, dropped and rejected. */
export class Delivery implements AdapterContext {
  readonly facts = new FactSet();
  readonly person: string | null;
  readonly personAssumed: boolean | undefined;
  readonly findRepository: (directory: string) => Repository | null;
  readonly noteFolder: AdapterContext['noteFolder'];
  readonly #receipts = new Map<string, Receipt>();
  #taken = 0;
  rejected = 0;
  firstRejection: string | undefined;

  constructor({ person, personAssumed, findRepository, noteFolder }: Omit<AdapterContext, 'facts'>) {
    this.person = person;
    this.personAssumed = personAssumed;
    this.findRepository = findRepository;
    this.noteFolder = noteFolder;
  }

  /** Reads one record. If it is bad, it alone is rejected. `read` returns false for one that is not about agents. */
  take(client: string, channel: Channel, read: () => unknown): void {
    refuseTooManyRecords(++this.#taken);
    try {
      if (read() === false) this.count(NO_CLIENT, channel, 'not about agents');
      else this.count(client, channel, '');
    } catch (error) {
      this.rejected += 1;
      this.firstRejection ??= reasonOf(error);
      this.count(client, channel, reasonOf(error));
    }
  }

  count(client: string, channel: Channel, reason: string, records = 1): void {
    const key = `${client} ${channel} ${reason}`;
    const receipt = this.#receipts.get(key) ?? { client, channel, reason, records: 0 };
    receipt.records += records;
    this.#receipts.set(key, receipt);
  }

  toBatch(): Batch {
    return { facts: this.facts.take(), checkpoints: [], receipts: [...this.#receipts.values()] };
  }
}
