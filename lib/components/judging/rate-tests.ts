import type { TestResult } from '@/lib/core/answers';
import type { Failure, Test } from '@/lib/core/components/conditions';
import { countOf, formatCount } from '@/lib/core/format';
import { instant, utcDay } from '@/lib/core/instants';
import { eventOf } from '../evidence/hooks';
import type { DigestedRuns, SessionDigest } from '../evidence/session-digest';
import { type Trial, testRate } from '../statistics/rate-bound';
import { type Moment, type Subject, usedWord } from './subject';

type RateTest = Extract<Test, { below: number }>;
export type Finding = Pick<TestResult, 'state' | 'found'> & Partial<Pick<TestResult, 'sessionsNeeded' | 'rate'>>;

const STATES = { below: 'holds', unproven: 'unproven', 'not-below': 'fails' } as const;
export const FAILURE_NAMES: Record<Failure, string> = {
  'tool-error': 'a tool error',
  'unknown-tool': 'a call to an unknown tool',
  'invalid-input': 'invalid tool input',
  denied: 'a denied call',
  interrupted: 'an interrupted call',
  'api-error': 'an API error',
  compaction: 'a compaction',
};

type FailureTest = Extract<Test, { of: Failure }>;

/** Null when the session had no chance to fail in this way. */
function failed(session: SessionDigest, { of, tool }: FailureTest): boolean | null {
  if (of === 'api-error') return session.retries > 0;
  if (of === 'compaction') return session.compactions > 0;
  // A failed call whose name is hidden may be this tool's.
  if (session.failures.some(([failure, name]) => failure === of && (!tool || !name || name === tool))) return true;
  return (tool ? session.tools.includes(tool) : session.calls > 0) ? false : null;
}

/**
 * A silent hook need not be shown to have run: with it, the failure shows as an intervention, and without it as itself.
 * So every transcript of its projects counts.
 */
function guardedByHook({ around, observations, name }: Subject, test: FailureTest): Trial[] {
  const stopped = new Set(observations.filter(({ use }) => use !== 'unused').map(({ session }) => session));
  const unnamed = ({ script, firing, interventions }: DigestedRuns): boolean =>
    script === null && interventions > 0 && eventOf(firing) === eventOf(name);
  return around.flatMap((session) => {
    const hit = stopped.has(session) || session.hooks.some(unnamed) || failed(session, test);
    const counts = hit || (hit === false && session.standsAlone && session.carriers.length > 0);
    return counts ? [{ at: session.startedAt, person: session.person, hit }] : [];
  });
}

function trialsOf(subject: Subject, test: RateTest): Trial[] {
  if (test.test === 'failure-rate' && subject.kind === 'hook') return guardedByHook(subject, test);
  const trials: Trial[] = [];
  for (const { session, at, use } of subject.observations) {
    const hit = test.test === 'failure-rate' ? failed(session, test) : use !== 'unused';
    if (hit !== null) trials.push({ at, person: session.person, hit });
  }
  return trials;
}

export function findRate(subject: Subject, test: RateTest, moment: Moment, risk: number): Finding {
  if (test.test === 'intervention-rate' && subject.kind !== 'hook') {
    return { state: 'unobservable', found: 'only a hook’s interventions show in sessions' };
  }
  if (subject.unobservable && test.test !== 'failure-rate') {
    return { state: 'unobservable', found: subject.unobservable };
  }
  const modelChanges = moment.modelChanges.map(({ at }) => at);
  const finding = testRate(trialsOf(subject, test), { threshold: test.below, risk, at: moment.at, modelChanges });
  const { trials, hits, sessionsNeeded } = finding;
  const state = STATES[finding.outcome];
  const since = trials[0]?.at;
  if (since === undefined) return { state, sessionsNeeded, found: 'no session counts yet' };

  const unsure = subject.observations.some(({ use, at }) => use === 'perhaps' && at >= since);
  const what =
    test.test === 'failure-rate'
      ? `there was ${FAILURE_NAMES[test.of]}${subject.kind === 'hook' ? ' or an intervention' : ''}`
      : `it ${usedWord(subject)}`;
  const some = `${unsure && hits > 0 && test.test !== 'failure-rate' ? 'up to ' : ''}${formatCount(hits)}`;
  const found = `${what} in ${some} of ${countOf(trials.length, 'session')} since ${utcDay(since)}`;
  if (!moment.withBounds) return { state, sessionsNeeded, found };
  const people = new Set(trials.map(({ person }) => person)).size;
  const rate = {
    since: instant(since),
    sessions: trials.length,
    hits,
    people,
    upper: finding.upperBound(),
  };
  return { state, sessionsNeeded, found, rate };
}
