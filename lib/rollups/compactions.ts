// No id names a compaction across channels, and any channel can miss one. So they are matched within their thread.
import type { SQL } from 'drizzle-orm';
import { appendRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { compactions, matchedCompactions } from '@/db/schema';
import { claimOf } from '@/lib/core/claims';
import { compareText, groupBy } from '@/lib/core/collections';
import type { Fact } from '@/lib/core/facts';
import { CHANNELS } from '@/lib/core/vocabulary';

type Sighting = Fact<'compactions'>;
type Match = [Sighting, ...Sighting[]];

/** Channels stamp a compaction's start or its end, and it can take minutes. */
const SAME_MOMENT_MS = 5 * 60_000;

const known = <Field extends keyof Sighting>(match: Match, field: Field): Sighting[Field] | null =>
  match.find((sighting) => sighting[field] !== null)?.[field] ?? null;

/** How badly a sighting fits a compaction that other channels saw. Infinite when it cannot be the same one. */
function misfit(sighting: Sighting, match: Match): number {
  const gap = Math.abs(sighting.at - match[0].at);
  const [trigger, postTokens] = [known(match, 'trigger'), known(match, 'postTokens')];
  if (trigger && sighting.trigger && trigger !== sighting.trigger) return Number.POSITIVE_INFINITY;
  if (sighting.timed && match[0].timed && gap > SAME_MOMENT_MS) return Number.POSITIVE_INFINITY;
  if (postTokens === null || sighting.postTokens === null) return gap;
  // The size before can differ between channels; the size after does not.
  return postTokens === sighting.postTokens ? gap : Number.POSITIVE_INFINITY;
}

/** The best informed channel goes first, and each later one pairs off its closest fits. */
function matchSession(sightings: Sighting[]): Match[] {
  const matches: Match[] = [];
  const ordered = sightings.toSorted((a, b) => a.at - b.at || compareText(a.id, b.id));
  for (const channel of CHANNELS) {
    const unpaired = new Set(ordered.filter((sighting) => sighting.channel === channel));
    const pairs = [...unpaired].flatMap((sighting) =>
      matches
        .filter(([first]) => first.thread === sighting.thread || isVague(first) || isVague(sighting))
        .map((match) => ({ sighting, match, misfit: misfit(sighting, match) }))
        .filter((pair) => Number.isFinite(pair.misfit)),
    );
    // A sighting that could be any thread's must not take the place of one that names its thread.
    pairs.sort((a, b) => Number(isVague(a.sighting)) - Number(isVague(b.sighting)) || a.misfit - b.misfit);
    for (const { sighting, match } of pairs) {
      if (match.at(-1)?.channel !== channel && unpaired.delete(sighting)) match.push(sighting);
    }
    for (const sighting of unpaired) matches.push([sighting]);
  }
  return matches;
}

const isVague = ({ claim }: Sighting): boolean => claim >= claimOf('vague', 0) && claim <= claimOf('vague');

export function matchCompactions(sightings: Sighting[]): (typeof matchedCompactions.$inferInsert)[] {
  return [...groupBy(sightings, ({ session }) => session).values()].flatMap(matchSession).map((match) => {
    const { id, session, thread, at } = match.find((sighting) => !isVague(sighting)) ?? match[0];
    return {
      id,
      session,
      thread,
      at: match.find(({ timed }) => timed)?.at ?? at,
      branch: known(match, 'branch'),
      model: known(match, 'model'),
      trigger: known(match, 'trigger'),
      preTokens: known(match, 'preTokens'),
      postTokens: known(match, 'postTokens'),
      durationMs: known(match, 'durationMs'),
    };
  });
}

export async function recomputeCompactions(tx: Db, chosen: SQL): Promise<void> {
  await tx.delete(matchedCompactions).where(chosen);
  const matched = matchCompactions(await tx.select().from(compactions).where(chosen));
  await appendRows(tx, matchedCompactions, matched);
}
