import { maxOf, sumOf } from '@/lib/core/collections';
import type { Test } from '@/lib/core/components/conditions';
import { formatShift, METRIC_NAMES } from '@/lib/core/components/metrics';
import { countOf, formatPercent } from '@/lib/core/format';
import { utcDay } from '@/lib/core/instants';
import { namesModel } from '@/lib/pricing/bundled-rates';
import type { SessionDigest } from '../evidence/session-digest';
import { compareSessions, isWorse, LEAST_PER_SIDE } from '../statistics/compare';
import { daysCovered, lately, RECENT } from '../statistics/days';
import type { Finding } from './rate-tests';
import { type Moment, type Subject, silenceOf, usedWord, usesIn } from './subject';

type Of<Name> = Extract<Test, { test: Name }>;

/** The sessions still wanted for a silence of this size, at the pace so far. */
export function sessionsShort(silence: { at: number }[], wanted: { days: number; sessions: number }): number {
  const days = daysCovered(silence);
  const perDay = days > 1 ? silence.length / days : 1;
  return Math.max(0, wanted.sessions - silence.length, Math.ceil((wanted.days - days) * perDay));
}

export function findDaysUnused(subject: Subject, { days }: Of<'days-unused'>): Finding {
  if (subject.unobservable) return { state: 'unobservable', found: subject.unobservable };
  const silence = silenceOf(subject);
  const covered = daysCovered(silence);
  const sessionsNeeded = sessionsShort(silence, { days, sessions: RECENT.sessions });
  const lastUse = usesIn(subject.observations).at(-1);
  if (lastUse && covered < days) return { state: 'fails', found: `it ${usedWord(subject)} on ${utcDay(lastUse.at)}` };
  const found = `it has gone unused for ${countOf(covered, 'day')} and ${countOf(silence.length, 'session')}`;
  return { state: sessionsNeeded > 0 ? 'unproven' : 'holds', found, sessionsNeeded };
}

export function findDate({ day }: Of<'after'>, { at }: Moment): Finding {
  return utcDay(at) >= day
    ? { state: 'holds', found: `${day} has come` }
    : { state: 'fails', found: `it is not yet ${day}` };
}

/** Every request is counted, so there is no sampling to allow for. */
export function findModelShare({ around }: Subject, { model, above }: Of<'model-share'>): Finding {
  const recent = lately(around.map((session) => ({ session, at: session.startedAt })));
  const counts = recent.flatMap(({ session }) => session.requestsByModel);
  const all = sumOf(counts, ([, requests]) => requests);
  const sessionsNeeded = sessionsShort(recent, RECENT);
  if (all === 0) return { state: 'unproven', found: 'no session counts yet', sessionsNeeded };
  const share = sumOf(counts, ([name, requests]) => (namesModel(model, name) ? requests : 0)) / all;
  const found = `${model} made ${formatPercent(share)} of ${countOf(all, 'request')} in the last ${countOf(daysCovered(recent), 'day')}`;
  return { state: share <= above ? 'fails' : sessionsNeeded > 0 ? 'unproven' : 'holds', found, sessionsNeeded };
}

/** Both sides are taken from the time of the present main model, which would otherwise pass for the component's effect. */
export function sidesOf(subject: Subject, { modelChanges }: Moment): [SessionDigest[], SessionDigest[]] {
  const since = modelChanges.at(-1)?.at ?? 0;
  const counts = (session: SessionDigest): boolean => session.standsAlone && session.startedAt >= since;
  return [subject.loadedIn.filter(counts), subject.without().filter(counts)];
}

export function findNoWorse(
  subject: Subject,
  { margin, on }: Of<'no-worse-without'>,
  moment: Moment,
  risk: number,
): Finding {
  if (subject.kind === 'hook') return { state: 'unobservable', found: 'no session shows that it lacked a hook' };
  const [having, lacking] = sidesOf(subject, moment);
  const { metrics } = compareSessions(having, lacking, risk / on.length);
  const chosen = metrics.filter(({ metric }) => on.includes(metric));
  const sessions = `${countOf(lacking.length, 'session')} without it and ${having.length} with it`;

  const worse = metrics.find((each) => (chosen.includes(each) ? (each.interval?.[0] ?? 0) > margin : isWorse(each)));
  if (worse) {
    return {
      state: 'fails',
      found: `${METRIC_NAMES[worse.metric]} is ${formatShift(worse.change ?? 0)} without it, over ${sessions}`,
    };
  }
  const smaller = Math.min(having.length, lacking.length);
  if (chosen.some(({ interval }) => interval === null)) {
    const sessionsNeeded = Math.max(LEAST_PER_SIDE.sessions - smaller, smaller);
    return { state: 'unproven', found: `${sessions} are too few to compare`, sessionsNeeded };
  }
  const highest = Math.max(...chosen.map(({ interval }) => interval?.[1] ?? 0));
  const found = `${sessions} differ by ${formatShift(highest)} at worst`;
  if (highest <= margin) return { state: 'holds', found };
  if (chosen.some(({ change }) => (change ?? 0) >= margin)) return { state: 'fails', found };
  // An interval narrows with the square root of the sessions.
  const growth = maxOf(chosen, ({ change, interval }) => {
    const [estimate, upper, limit] = [change ?? 0, interval?.[1] ?? 0, margin].map(Math.log1p) as [
      number,
      number,
      number,
    ];
    return ((upper - estimate) / (limit - estimate)) ** 2;
  });
  return { state: 'unproven', found, sessionsNeeded: Math.ceil((growth - 1) * (having.length + lacking.length)) };
}
