import { sumOf } from './collections';
import type { Fact, FactKind, Facts } from './facts';
import { FACT_KINDS, keyOf, mergeFact } from './merge';

type ByKey = { [Kind in FactKind]: Map<string, Fact<Kind>> };

/** Facts in memory, each key once. */
export class FactSet {
  readonly #byKey = Object.fromEntries(FACT_KINDS.map((kind) => [kind, new Map()])) as ByKey;
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add<Kind extends FactKind>(kind: Kind, fact: Fact<Kind>): void {
    const facts = this.#byKey[kind];
    const key = keyOf(kind, fact);
    const held = facts.get(key);
    if (!held) this.#size += 1;
    facts.set(key, held ? mergeFact(kind, held, fact) : fact);
  }

  addAll(facts: Facts): this {
    for (const kind of FACT_KINDS) for (const fact of facts[kind]) this.add(kind, fact);
    return this;
  }

  /** Empties the set. Each kind comes in key order, so that concurrent writers lock rows in the same order. */
  take(): Facts {
    const entries = FACT_KINDS.map((kind) => {
      const facts = this.#byKey[kind];
      const sorted = [...facts.keys()].sort().map((key) => facts.get(key));
      facts.clear();
      return [kind, sorted];
    });
    this.#size = 0;
    return Object.fromEntries(entries) as Facts;
  }
}

export const countFacts = (facts: Facts): number => sumOf(FACT_KINDS, (kind) => facts[kind].length);
