// The gate. Facts leave only from here, and only if their sessions may at the moment of sending.
import type { Receipt } from '@/lib/core/batch';
import { groupBy, sumOf } from '@/lib/core/collections';
import { TooLarge } from '@/lib/core/errors';
import { countFacts, FactSet } from '@/lib/core/fact-set';
import type { Facts } from '@/lib/core/facts';
import { MOST_UPLOAD_FACTS, type Upload } from '@/lib/core/protocol';
import { allows, type Choices, OWN_SETUP } from './choices';
import type { Link } from './server-link';
import type { Whereabouts } from './whereabouts';

const MOST_PARCELS = 500;

/** Facts that leave together or not at all. Those that name no session, such as listings, go with the rest. */
export interface Parcel {
  /** The keys of all the sessions that they came from. */
  sessions: string[];
  facts: Facts;
  receipts: Receipt[];
  onAcknowledged(): void;
}

/** Something was withdrawn while it was being sent. */
export class Withdrawn extends Error {}

/** Counts through the kinds, so that sessions, setups and listings arrive before what names them. */
function sliceOf({ sessions, setups, listings, ...rest }: Facts, from: number, to: number): Facts {
  let passed = 0;
  const entries = Object.entries<unknown[]>({ sessions, setups, listings, ...rest }).map(([kind, rows]) => {
    const slice = rows.slice(Math.max(0, from - passed), Math.max(0, to - passed));
    passed += rows.length;
    return [kind, slice];
  });
  return Object.fromEntries(entries);
}

export class Outbox {
  readonly #link: Link;
  readonly #whereabouts: Whereabouts;
  readonly #choices: () => Choices;
  #parcels: Parcel[] = [];
  #size = 0;
  /** Lowered when a proxy refuses the size. */
  #mostFacts = MOST_UPLOAD_FACTS;
  sentFacts = 0;

  constructor(link: Link, whereabouts: Whereabouts, choices: () => Choices) {
    this.#link = link;
    this.#whereabouts = whereabouts;
    this.#choices = choices;
  }

  async add(parcel: Parcel): Promise<void> {
    const size = countFacts(parcel.facts);
    if (this.#size + size > MOST_UPLOAD_FACTS || this.#parcels.length >= MOST_PARCELS) await this.flush();
    this.#parcels.push(parcel);
    this.#size += size;
  }

  /** A parcel that may not leave is dropped unacknowledged, so its source still holds it. */
  async flush(): Promise<void> {
    const mayLeave = (sessions: string[], choices: Choices): boolean => this.#whereabouts.mayLeave(sessions, choices);
    const choices = this.#choices();
    const parcels = this.#parcels.filter(({ sessions }) => mayLeave(sessions, choices));
    [this.#parcels, this.#size] = [[], 0];

    const merged = new FactSet();
    for (const { facts } of parcels) merged.addAll(facts);
    const facts = merged.take();
    if (!allows(choices, OWN_SETUP)) facts.planLimits = [];
    await this.#upload({ facts, receipts: parcels.flatMap(({ receipts }) => receipts) }, () => {
      const now = this.#choices();
      const lostPlan = facts.planLimits.length > 0 && !allows(now, OWN_SETUP);
      if (lostPlan || !parcels.every(({ sessions }) => mayLeave(sessions, now))) throw new Withdrawn();
    });
    for (const parcel of parcels) parcel.onAcknowledged();
  }

  async #upload({ facts, receipts = [] }: Upload, stillWanted: () => void): Promise<void> {
    const size = countFacts(facts);
    for (let from = 0, done = size + receipts.length === 0; !done; ) {
      const to = Math.min(size, from + this.#mostFacts);
      try {
        const upload: Upload = { facts: sliceOf(facts, from, to), receipts: to === size ? summed(receipts) : [] };
        await this.#link.post('facts', upload, stillWanted);
        this.sentFacts += to - from;
        [from, done] = [to, to === size];
      } catch (error) {
        if (!(error instanceof TooLarge) || to - from <= 1) throw error;
        this.#mostFacts = Math.ceil((to - from) / 2);
      }
    }
  }
}

function summed(receipts: Receipt[]): Receipt[] {
  const groups = groupBy(receipts, ({ client, channel, reason }) => `${client} ${channel} ${reason}`);
  return [...groups.values()].map((group) => ({ ...group[0], records: sumOf(group, ({ records }) => records) }));
}
