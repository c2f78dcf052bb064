// A transcript names a hook's script, but only when it says something. Telemetry has every firing, but no script.
import { groupBy, maxOf, sumOf } from '@/lib/core/collections';
import type { Work } from '@/lib/core/slices';
import type { Catalogue } from './catalogue';
import type { DigestedRuns, SessionDigest } from './session-digest';
import type { HookSighting, SightingsByKey } from './sightings';

export const eventOf = (name: string): string => name.split(':')[0] ?? name;
export const scriptHookName = ({ firing, script }: DigestedRuns): string => `${eventOf(firing)}:${script}`;

/** Channels restate each other, so the one that saw most counts. */
function most(runs: DigestedRuns[], amountOf: (runs: DigestedRuns) => number): number {
  return maxOf([...groupBy(runs, ({ channel }) => channel).values()], (own) => sumOf(own, amountOf));
}

function sightingOf(own: DigestedRuns[], shared: DigestedRuns[], mayHaveIntervened: boolean): HookSighting {
  const all = [...own, ...shared];
  return {
    firings: most(all, ({ runs }) => runs),
    blocks: most(own, ({ blocks }) => blocks),
    ms: own.some(({ ms }) => ms !== null) ? most(own, ({ ms }) => ms ?? 0) : null,
    charUsd: most(own, ({ charUsd }) => charUsd),
    lastAt: maxOf(all, ({ lastAt }) => lastAt),
    intervened: own.some(({ interventions }) => interventions > 0),
    mayHaveIntervened,
    worked: (own.length > 0 ? own : shared).some(({ runs, failures }) => failures < runs),
  };
}

function sightSession(all: SightingsByKey, session: SessionDigest, catalogue: Catalogue): void {
  const named = session.hooks.filter(({ script }) => script !== null);
  const unexplained = new Set<string>();
  for (const [firing, runs] of groupBy(session.hooks, (run) => run.firing)) {
    const explained = sumOf(runs, ({ script, interventions }) => (script === null ? 0 : interventions));
    if (most(runs, ({ interventions }) => interventions) > explained) unexplained.add(eventOf(firing));
    const trace = all.get(`hook ${firing}`);
    if (trace?.uses.has(session)) trace.runs.set(session, sightingOf(runs, [], false));
  }

  const own = new Map<string, DigestedRuns[]>(groupBy(named, scriptHookName));
  const shared = new Map<string, DigestedRuns[]>();
  for (const runs of session.hooks.filter(({ script }) => script === null)) {
    const candidates = catalogue.hooksAt(session, runs.firing);
    // A firing's figures are one hook's only when no other answers it.
    const credited = candidates.length === 1 ? own : shared;
    for (const name of candidates) credited.set(name, [...(credited.get(name) ?? []), runs]);
  }
  for (const name of new Set([...own.keys(), ...shared.keys()])) {
    const sightings = Object.assign(all.of({ kind: 'hook', name }), { exists: true });
    const sighting = sightingOf(own.get(name) ?? [], shared.get(name) ?? [], unexplained.has(eventOf(name)));
    sightings.runs.set(session, sighting);
    sightings.uses.set(session, { uses: sighting.firings, firstAt: session.startedAt, lastAt: sighting.lastAt });
  }
}

export function* sightHooks(all: SightingsByKey, sessions: SessionDigest[], catalogue: Catalogue): Work {
  for (const session of sessions) if (session.hooks.length > 0) yield sightSession(all, session, catalogue);
}
