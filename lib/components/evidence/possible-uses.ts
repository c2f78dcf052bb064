// What may have been a use of a component, though nothing called it by the name that it is listed under.
import { groupBy } from '@/lib/core/collections';
import { componentKey, familyOf, shortName } from '@/lib/core/components/names';
import type { Work } from '@/lib/core/slices';
import type { Catalogue } from './catalogue';
import type { Loadouts } from './loadouts';
import type { SessionDigest } from './session-digest';
import type { Sightings, SightingsByKey } from './sightings';

interface Spelling {
  sightings: Sightings;
  key: string;
  /** It is the same file, as when Claude Code names a skill by its folder and Codex by its frontmatter. */
  sameFile: boolean;
}

function spellingsOf(sightings: Sightings, { entries }: Catalogue): Spelling[] {
  const keyOf = (name: string): string => componentKey({ kind: sightings.kind, name });
  const copies = entries.get(componentKey(sightings))?.scanned ?? [];
  const aliases = copies.flatMap(({ name, aliases, plugin, hash }) =>
    [name, ...aliases].map(keyOf).map((key) => {
      const namesakes = entries.get(key)?.scanned ?? [];
      return { key, sameFile: plugin === null && namesakes.every((other) => other.hash === hash) };
    }),
  );
  const short = { key: keyOf(shortName(sightings.name)), sameFile: false };
  return [short, ...aliases].map((spelling) => ({ sightings, ...spelling }));
}

export function* sightPossibleUses(
  all: SightingsByKey,
  sessions: SessionDigest[],
  catalogue: Catalogue,
  loadouts: Loadouts,
): Work {
  const invocable = [...all.values()].filter(({ kind }) => ['skill', 'agent'].includes(familyOf(kind)));
  const spelt = groupBy(
    invocable.flatMap((sightings) => spellingsOf(sightings, catalogue)),
    ({ key }) => key,
  );
  for (const session of sessions) {
    yield;
    for (const read of session.filesRead) {
      for (const { sightings } of spelt.get(componentKey(read)) ?? []) sightings.perhapsIn.add(session);
    }
    for (const key of session.uses.map(componentKey)) {
      for (const { sightings, sameFile } of spelt.get(key) ?? []) {
        if (sightings.uses.has(session)) continue;
        // A short name is another component's only in a session that has that other.
        const offered = loadouts.offerTo(session).components;
        const standsIn = !offered.has(key) && (offered.size === 0 || offered.has(componentKey(sightings)));
        if (sameFile || standsIn) sightings.perhapsIn.add(session);
      }
    }
  }
}
