// A team has few different sets of listings, however many sessions it has, so each set is worked out once.
import { componentKey, familyOf } from '@/lib/core/components/names';
import type { ListedComponent } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind } from '@/lib/core/vocabulary';
import type { Carrier, SessionDigest } from './session-digest';

export interface Carried extends ListedComponent {
  /** The listings that brought it, and the characters that each added. One that repeats it adds none. */
  steps: [nth: number, chars: number][];
}

/** By component key. */
export type Loadout = Map<string, Carried>;

/** All that a session's threads were offered. */
export interface Offer {
  components: Map<string, ListedComponent>;
  families: Set<ComponentKind>;
}

function loadoutOf(listed: ListedComponent[][]): Loadout {
  const loadout: Loadout = new Map();
  const ownChars = new Map<string, number>();
  listed.forEach((components, nth) => {
    const carry = (component: ListedComponent, added: number): void => {
      const carried = loadout.get(componentKey(component)) ?? { ...component, chars: 0, steps: [] };
      loadout.set(componentKey(component), carried);
      carried.chars += added;
      if (added > 0 || carried.steps.length === 0) carried.steps.push([nth, added]);
    };
    for (const component of components) {
      const known = ownChars.get(componentKey(component)) ?? 0;
      const added = Math.max(component.chars - known, 0);
      ownChars.set(componentKey(component), known + added);
      carry(component, added);
      // A server adds its tools' entries as well as its own instructions.
      const server = component.kind === 'mcp-tool' && mcpServerOf(component.name);
      if (server) carry({ ...component, kind: 'mcp-server', name: server }, added);
    }
  });
  return loadout;
}

interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function remembered<Key, Value>(memory: Memory<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  const known = memory.get(key);
  if (known !== undefined) return known;
  const value = make();
  memory.set(key, value);
  return value;
}

/** Listings never change, so what it remembers stays true while the same ones are known. */
export class Loadouts {
  readonly #listings: ReadonlyMap<string, ListedComponent[]>;
  readonly #loadouts = new Map<string, Loadout>();
  readonly #offers = new Map<string, Offer>();
  readonly #loadoutOf = new WeakMap<object, Loadout>();
  readonly #offerOf = new WeakMap<SessionDigest, Offer>();

  constructor(listings: ReadonlyMap<string, ListedComponent[]>) {
    this.#listings = listings;
  }

  of(carrier: Pick<Carrier, 'listings'>): Loadout {
    const make = (): Loadout => loadoutOf(carrier.listings.map((id) => this.#listings.get(id) ?? []));
    return remembered(this.#loadoutOf, carrier, () => remembered(this.#loadouts, carrier.listings.join(), make));
  }

  offerTo(session: SessionDigest): Offer {
    return remembered(this.#offerOf, session, () => {
      const listings = [...new Set(session.carriers.flatMap((carrier) => carrier.listings))].sort();
      return remembered(this.#offers, listings.join(), () => {
        const components = this.of({ listings });
        return { components, families: new Set([...components.values()].map(({ kind }) => familyOf(kind))) };
      });
    });
  }
}
