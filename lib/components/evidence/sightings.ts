// Sessions turned inside out: for each component, where it was loaded and where it was used.
import type { ComponentName } from '@/lib/core/answers';
import { componentKey } from '@/lib/core/components/names';
import type { ListedComponent } from '@/lib/core/facts';
import type { Work } from '@/lib/core/slices';
import { type Loadouts, type Offer, remembered } from './loadouts';
import type { DigestedUse, SessionDigest } from './session-digest';

export type Site = Pick<SessionDigest, 'project' | 'client'>;
export type Use = Pick<DigestedUse, 'uses' | 'firstAt' | 'lastAt'>;

export interface HookSighting {
  firings: number;
  blocks: number;
  ms: number | null;
  charUsd: number;
  lastAt: number;
  intervened: boolean;
  /** A run that nothing names intervened, and may have been this hook's. */
  mayHaveIntervened: boolean;
  /** At least one of its runs did not fail. */
  worked: boolean;
}

export interface Sightings extends ComponentName {
  builtIn: boolean;
  chars: number;
  /** Oldest first. */
  listedIn: SessionDigest[];
  /** The projects and clients whose listings had it. */
  sites: Set<Site>;
  uses: Map<SessionDigest, Use>;
  /** The sessions that read its file, or used a name that may be its own. */
  perhapsIn: Set<SessionDigest>;
  runs: Map<SessionDigest, HookSighting>;
  /** False for a name that was never listed and never answered a call: the model made it up. */
  exists: boolean;
}

export function unseen({ kind, name }: ComponentName): Sightings {
  return {
    kind,
    name,
    builtIn: false,
    chars: 0,
    exists: false,
    listedIn: [],
    sites: new Set(),
    uses: new Map(),
    perhapsIn: new Set(),
    runs: new Map(),
  };
}

export class SightingsByKey extends Map<string, Sightings> {
  of(component: ComponentName): Sightings {
    const key = componentKey(component);
    const sightings = this.get(key) ?? unseen(component);
    this.set(key, sightings);
    return sightings;
  }
}

export function addUse({ uses }: Sightings, session: SessionDigest, use: Use): void {
  const known = uses.get(session);
  uses.set(
    session,
    known
      ? {
          uses: known.uses + use.uses,
          firstAt: Math.min(known.firstAt, use.firstAt),
          lastAt: Math.max(known.lastAt, use.lastAt),
        }
      : use,
  );
}

export function sightLoads(sessions: SessionDigest[], loadouts: Loadouts): SightingsByKey {
  const all = new SightingsByKey();
  const known = new Map<Offer, { offered: Sightings[]; sites: Site[] }>();
  const sight = (listed: ListedComponent): Sightings => {
    const sightings = all.of(listed);
    // Of one name in two clients, only one may ship with its client. The user can remove the other.
    const builtIn = listed.builtIn && (!sightings.exists || sightings.builtIn);
    return Object.assign(sightings, { builtIn, chars: Math.max(sightings.chars, listed.chars), exists: true });
  };
  for (const session of sessions) {
    const offer = loadouts.offerTo(session);
    const { offered, sites } = remembered(known, offer, () => ({
      offered: [...offer.components.values()].map(sight),
      sites: [],
    }));
    for (const { listedIn } of offered) listedIn.push(session);
    if (sites.some(({ project, client }) => project === session.project && client === session.client)) continue;
    sites.push(session);
    for (const sightings of offered) sightings.sites.add(session);
  }
  return all;
}

/** `meant` gives the components that a name which no listing has may stand for. */
export function* sightUses(
  all: SightingsByKey,
  sessions: SessionDigest[],
  meant: ReadonlyMap<string, ComponentName[]>,
): Work {
  for (const session of sessions) {
    yield;
    for (const use of session.uses) {
      for (const component of meant.get(componentKey(use)) ?? [use]) {
        const sightings = all.of(component);
        addUse(sightings, session, use);
        if (sightings.listedIn.length > 0) continue;
        sightings.builtIn ||= use.builtIn;
        sightings.exists ||= use.provesItExists;
        // A slash invocation does not say whether it names a skill or a command.
        if (use.kind === 'skill') sightings.kind = 'skill';
      }
    }
  }
}
