import type { ComponentCase, ComponentDetail, ComponentName } from '@/lib/core/answers';
import { bucketsBetween } from '@/lib/core/calendar';
import { compareText, groupBy, maxOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { shareOf } from '@/lib/core/format';
import { instant, instantOrNull } from '@/lib/core/instants';
import type { SessionDigest } from './evidence/session-digest';
import { unseen } from './evidence/sightings';
import type { Judgement } from './judging/judgement';
import { sidesOf } from './judging/other-tests';
import { type Observation, RISK, type Subject, usesIn } from './judging/subject';
import type { Judged } from './judging/verdict';
import { between, COMPARED_MS, idsOf, retirementOf } from './retirements';
import { compareSessions } from './statistics/compare';
import { daysCovered } from './statistics/days';
import { usageOf } from './usage';

const countedIn = ({ observations }: Subject): Observation[] => observations.filter(({ use }) => use !== 'perhaps');
const tally = (own: Observation[]): { sessions: number; used: number } => ({
  sessions: own.length,
  used: usesIn(own).length,
});

function caseOf({ subject, verdict, summary, sessionsNeeded, condition }: Judged): ComponentCase {
  const { project, declaration, scanned, around } = subject;
  const counted = countedIn(subject);
  return {
    project,
    verdict,
    summary,
    sessionsNeeded,
    condition,
    proseConditions: declaration?.proseConditions.map(({ text, path, line }) => ({ text, path, line })) ?? [],
    reason: declaration?.reason ?? null,
    owner: declaration?.owner ?? null,
    path: scanned?.path ?? null,
    description: scanned?.description ?? null,
    unobservable: subject.unobservable,
    evidence: {
      ...tally(counted),
      people: new Set(counted.map(({ session }) => session.person)).size,
      days: daysCovered(counted),
      leftOut: around.length - counted.length,
    },
  };
}

function weeksOf(observations: Observation[], tz: string): ComponentDetail['weeks'] {
  const [first, last] = [observations[0], observations.at(-1)];
  return (first && last ? bucketsBetween(first.at, last.at, 'week', tz) : []).map(({ label, start, end }) => ({
    week: label,
    ...tally(observations.filter(({ at }) => at >= start && at < end)),
  }));
}

function peopleOf(observations: Observation[]): ComponentDetail['people'] {
  return [...groupBy(observations, ({ session }) => session.person)]
    .map(([person, own]) => ({ person, ...tally(own), lastUsedAt: instantOrNull(maxOf(usesIn(own), ({ at }) => at)) }))
    .sort((a, b) => b.used - a.used || b.sessions - a.sessions || compareText(a.person, b.person));
}

function aroundModelChange({ modelChanges }: Judgement, subjects: Subject[]): ComponentDetail['modelChange'] {
  const change = modelChanges.at(-1);
  if (!change) return null;
  const { at, beganAt, from, to } = change;
  const counted = subjects.flatMap(countedIn);
  const sessions = counted.map(({ session }) => session);
  const before = between(sessions, beganAt - COMPARED_MS, at).filter(({ model }) => model === from);
  const after = between(sessions, beganAt - 1, at + COMPARED_MS).filter(({ model }) => model === to);
  if (before.length === 0 || after.length === 0) return null;
  const used = new Set(usesIn(counted).map(({ session }) => session));
  const rateIn = (side: SessionDigest[]): number | null =>
    subjects.some(({ unobservable }) => unobservable)
      ? null
      : shareOf(side.filter((each) => used.has(each)).length, side.length);
  const comparison = compareSessions(before, after, RISK);
  return { at: instant(at), from, to, comparison, useRates: [rateIn(before), rateIn(after)] };
}

export function detailOf(
  judgement: Judgement,
  component: ComponentName,
  sessions: SessionDigest[],
  tz: string,
): ComponentDetail | null {
  const { survey } = judgement;
  const key = componentKey(component);
  const [sightings, verdict] = [survey.components.get(key), judgement.verdicts.get(key)];
  if (!sightings || !verdict) return null;

  const cases = judgement.casesOf(sightings, true);
  const subjects = cases.map(({ subject }) => subject);
  const inQuery = idsOf(sessions);
  const sighted = survey.sight(sessions);
  const observations = [...new Map(subjects.flatMap(countedIn).map((each) => [each.session, each])).values()]
    .filter(({ session }) => inQuery.has(session.session))
    .sort((a, b) => a.at - b.at);
  const sides = subjects.map((subject) => sidesOf(subject, judgement));
  const [having, lacking] = [sides.flatMap((side) => side[0]), sides.flatMap((side) => side[1])];
  return {
    row: {
      ...usageOf(sighted.get(key) ?? unseen(sightings), survey.rentIn(sessions, sighted).get(key)),
      ...verdict,
    },
    cases: cases.map(caseOf),
    weeks: weeksOf(observations, tz),
    people: peopleOf(observations),
    withAndWithout: having.length > 0 && lacking.length > 0 ? compareSessions(having, lacking, RISK) : null,
    modelChange: aroundModelChange(judgement, subjects),
    decisions: judgement.decisions.get(key) ?? [],
    retirement: verdict.decision?.action === 'retire' ? retirementOf(judgement, verdict.decision, inQuery) : null,
    judgedAt: instant(judgement.at),
  };
}
