// Reasons why a silence may not be what it seems. Each turns `may-delete` into `review`.

import type { ConditionResult } from '@/lib/core/answers';
import { groupBy } from '@/lib/core/collections';
import { familyOf } from '@/lib/core/components/names';
import { DAY_MS } from '@/lib/core/durations';
import { countOf, formatCount } from '@/lib/core/format';
import { utcDay } from '@/lib/core/instants';
import type { Sightings } from '../evidence/sightings';
import type { Survey } from '../evidence/survey';
import { lately } from '../statistics/days';
import { decidingTests, holdsBeyondSilence } from './conditions';
import { DEAD, type Subject, usedWord, usesIn } from './subject';

/** Behind the rest of the team. */
const QUIET_AFTER_DAYS = 7;
/** Times the sessions of the middle person. */
const CROWDING = 4;
/** An entry with less than this besides its name has no description to know it by. */
const LEAST_DESCRIBED_CHARS = 20;

/** Somebody was still using it when their sessions stopped arriving. */
function userWentQuiet({ observations }: Subject, { sessions }: Survey): string | null {
  const latest = sessions.at(-1)?.startedAt ?? 0;
  for (const [person, uses] of groupBy(usesIn(observations), ({ session }) => session.person)) {
    const lastUse = uses.at(-1)?.at ?? 0;
    const heardAt = Math.max(lastUse, sessions.findLast((session) => session.person === person)?.startedAt ?? 0);
    if (latest - heardAt > QUIET_AFTER_DAYS * DAY_MS && heardAt - lastUse < DEAD.days * DAY_MS) {
      return `someone who was using it has sent no session since ${utcDay(heardAt)}`;
    }
  }
  return null;
}

/** A CI job or a script can push a rate under any threshold. */
function crowdedOut(subject: Subject, threshold: number): string | null {
  const recent = lately(subject.observations);
  const people = [...groupBy(recent, ({ session }) => session.person).values()].sort((a, b) => a.length - b.length);
  const middle = people[(people.length - 1) >> 1]?.length ?? 0;
  const others = people.filter(({ length }) => length <= CROWDING * middle).flat();
  const used = usesIn(others).length;
  if (2 * others.length >= recent.length || used < threshold * others.length) return null;
  return `apart from the busiest accounts it lately ${usedWord(subject)} in ${formatCount(used)} of ${countOf(others.length, 'session')}`;
}

/** Sessions keep only the size of a description, so one of the same size, which it replaced, is taken for its own. */
function usedUnderOldName(own: Sightings, { components }: Survey): string | null {
  const describedChars = ({ chars, name }: Sightings): number => chars - name.length;
  const since = own.listedIn[0]?.startedAt ?? 0;
  if (describedChars(own) < LEAST_DESCRIBED_CHARS) return null;
  const listed = new Set(own.listedIn);
  const earlier = [...components.values()].find(
    (other) =>
      familyOf(other.kind) === familyOf(own.kind) &&
      describedChars(other) === describedChars(own) &&
      other.uses.size > 0 &&
      (other.listedIn[0]?.startedAt ?? since) < since &&
      [...other.sites].some(({ project }) => own.listedIn[0]?.project === project) &&
      !other.listedIn.some((session) => listed.has(session)),
  );
  return earlier ? `it may be ${earlier.name} under a new name, and that was used` : null;
}

/** As a clause. */
export function doubtAbout(
  subject: Subject,
  condition: ConditionResult | null,
  sightings: Sightings,
  survey: Survey,
): string | null {
  if (!condition) return usedUnderOldName(sightings, survey);
  if (holdsBeyondSilence(condition)) return null;
  for (const { test } of decidingTests(condition)) {
    const isRate = test.test === 'use-rate' || test.test === 'intervention-rate';
    if (!isRate && test.test !== 'days-unused') continue;
    const doubt = userWentQuiet(subject, survey) ?? (isRate ? crowdedOut(subject, test.below) : null);
    if (doubt) return doubt;
  }
  return null;
}
