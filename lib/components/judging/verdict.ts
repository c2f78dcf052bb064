// The ladder from evidence to a verdict. Every rung that is in doubt leads away from `may-delete`.

import type { ConditionResult, Verdict } from '@/lib/core/answers';
import { clauseOf } from '@/lib/core/components/conditions';
import { familyOf } from '@/lib/core/components/names';
import { DAY_MS } from '@/lib/core/durations';
import { countOf, formatCount } from '@/lib/core/format';
import { utcDay } from '@/lib/core/instants';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { daysCovered, lately, RECENT } from '../statistics/days';
import { decidingTests, evaluate, holdsBeyondSilence } from './conditions';
import { sessionsShort } from './other-tests';
import { DEAD, type Moment, type Subject, silenceOf, usedWord, usesIn } from './subject';

const CAN_BE_DEAD: ComponentKind[] = ['skill', 'agent', 'command', 'mcp-server', 'mcp-tool'];
const LITTLE_USE = 0.02;

export interface Ruling {
  verdict: Verdict;
  summary: string;
  sessionsNeeded: number | null;
}

const rule = (verdict: Verdict, summary: string, sessionsNeeded: number | null = null): Ruling => ({
  verdict,
  summary: `${summary}.`,
  sessionsNeeded,
});

/** An estimate has two digits. */
function roundedUp(estimate: number): number {
  const step = 10 ** Math.max(0, `${Math.ceil(estimate)}`.length - 2);
  return Math.ceil(estimate / step) * step;
}

function needing(verdict: Verdict, found: string, sessions: number, aim: string): Ruling {
  const rounded = roundedUp(sessions);
  return rule(verdict, `${found}; it takes about ${countOf(rounded, 'more session')} to ${aim}`, rounded);
}

const findingsOf = (result: ConditionResult): string =>
  [...new Set(decidingTests(result).map(({ found }) => found))].join(', and ');

export const inDoubt = ({ summary }: Ruling, doubt: string): Ruling =>
  rule('review', `${summary.slice(0, -1)}, but ${doubt}`);

/** A verifier is independent when it has a context of its own. A skill shares that of the work that it checks. */
const isIndependent = ({ kind }: Subject, role: Subject['role']): boolean =>
  role === 'guard' || familyOf(kind) !== 'skill';

const roleOf = (subject: Subject, role: Subject['role']): string =>
  `It looks like ${role === 'verifier' && isIndependent(subject, role) ? 'an independent' : 'a'} ${role}`;

/** Says so, if it has never been used for as long as it takes to call a component dead. */
function longSilence(subject: Subject): string | null {
  const silence = silenceOf(subject);
  if (usesIn(subject.observations).length > 0 || sessionsShort(silence, DEAD) > 0) return null;
  return `It was loaded in ${countOf(silence.length, 'session')} over ${countOf(daysCovered(silence), 'day')}, and never used`;
}

function recentUse(subject: Subject): { found: string; little: boolean; enough: boolean; unnamed: number } {
  const recent = lately(subject.observations);
  const [used, days] = [usesIn(recent).length, daysCovered(recent)];
  const unnamed = recent.filter(({ use }) => use === 'perhaps').length;
  return {
    found: `It ${usedWord(subject)} in ${formatCount(used)} of ${countOf(recent.length - unnamed, 'session')} over the last ${countOf(days, 'day')}`,
    little: used <= LITTLE_USE * recent.length,
    enough: days >= RECENT.days && recent.length >= RECENT.sessions && unnamed <= LITTLE_USE * recent.length,
    unnamed,
  };
}

/** For what only a person can judge. */
function dueForReview({ reviewedAt }: Subject, { modelChanges }: Moment, why: string): Ruling | null {
  const change = modelChanges.at(-1);
  if (!change || reviewedAt === null || reviewedAt >= change.at) return null;
  return rule('review', `The main model has changed to ${change.to} since it was last reviewed, and ${why}`);
}

/** A rate waits for time to pass, since more sessions in the same days would not rule out a burst. */
function waitForRate({ observations }: Subject, result: ConditionResult): string {
  const test = decidingTests(result).find(({ sessionsNeeded }) => sessionsNeeded === result.sessionsNeeded)?.test;
  if (!test || !('below' in test)) return '';
  const recent = lately(observations);
  const why = ', because one person’s week-long bursts could still bring it to the threshold';
  // Failures are counted in other sessions than these.
  if (test.test === 'failure-rate' || recent.length === 0) return why;
  const days = ((result.sessionsNeeded ?? 1) * daysCovered(recent)) / recent.length;
  return ` (${countOf(roundedUp(days), 'day')} at this pace)${why}`;
}

function byCondition(subject: Subject, result: ConditionResult, moment: Moment, role: Subject['role']): Ruling {
  const found = findingsOf(result);
  if (result.state === 'holds') {
    if (!role || holdsBeyondSilence(result)) return rule('may-delete', `Its declared condition holds: ${found}`);
    return rule(
      isIndependent(subject, role) ? 'protected' : 'review',
      `${roleOf(subject, role)}, so although ${found}, only "protected: false" lets silence condemn it`,
    );
  }
  if (result.state === 'fails') return rule('keep', `Its declared condition does not hold: ${found}`);
  if (result.state === 'unobservable') {
    const why = `its condition cannot be checked, because ${found}`;
    return dueForReview(subject, moment, why) ?? rule('not-enough-evidence', `No number of sessions will do: ${why}`);
  }
  const { little, enough } = recentUse(subject);
  const verdict = little && enough && !subject.unobservable && !role ? 'review' : 'not-enough-evidence';
  const silent = verdict === 'review' && CAN_BE_DEAD.includes(subject.kind) && longSilence(subject);
  const [sessions, wait] = [result.sessionsNeeded ?? 1, waitForRate(subject, result)];
  if (silent) return needing(verdict, silent, sessions, `prove its declared condition${wait}`);
  return needing(verdict, `Its declared condition is not proven, as ${found}`, sessions, `prove it${wait}`);
}

function byUse(subject: Subject, canBeDead: boolean): Ruling {
  const silence = silenceOf(subject);
  const dead = canBeDead && longSilence(subject);
  if (dead) return rule('may-delete', dead);
  const { found, little, enough, unnamed } = recentUse(subject);
  if (!little) return rule('keep', found);
  const lastUse = usesIn(subject.observations).at(-1);
  if (enough)
    return rule(
      'review',
      lastUse ? `${found}, so it may be rare rather than dead (last on ${utcDay(lastUse.at)})` : found,
    );
  const sofar = subject.observations.length === 0 ? 'No session shows that it was loaded' : found;
  const hidden = unnamed > 0 ? `, and ${formatCount(unnamed)} more may have used it without naming it` : '';
  return needing('not-enough-evidence', sofar + hidden, Math.max(sessionsShort(silence, RECENT), 1), 'say');
}

function byEvidence(subject: Subject, condition: ConditionResult | null, moment: Moment): Ruling {
  const { declaration, unobservable } = subject;
  const role = declaration?.protected === false ? null : subject.role;
  const prose = (declaration?.proseConditions.length ?? 0) > 0;
  if (condition) return byCondition(subject, condition, moment, role);
  if (role && isIndependent(subject, role))
    return rule('protected', `${roleOf(subject, role)}, so silence never condemns it`);

  const why = prose ? 'only a person can judge its written condition' : unobservable;
  const review = why && dueForReview(subject, moment, why);
  if (review) return review;
  // A hook can do its work without ever intervening, as a formatter does.
  if (unobservable || (prose && subject.kind === 'hook')) {
    return rule('keep', `It comes up for review when the main model changes, since ${why}`);
  }
  return byUse(subject, CAN_BE_DEAD.includes(subject.kind) && !prose && !subject.role);
}

function ruleOn(subject: Subject, condition: ConditionResult | null, moment: Moment): Ruling {
  const { builtIn, firing, declaration, goneSince, editedAt } = subject;
  if (builtIn) return rule('keep', 'It ships with the client, so it cannot be removed');
  if (firing) return rule('keep', 'This is an event that hooks answer, and each hook’s script is judged by itself');
  if (declaration?.protected) return rule('protected', 'It is declared protected, so silence never condemns it');
  if (goneSince !== null) return rule('not-enough-evidence', `It has not been loaded since ${utcDay(goneSince)}`);

  const ruling = byEvidence(subject, condition, moment);
  // Someone may just have mended what kept it from being used.
  if (ruling.verdict !== 'may-delete' || editedAt === null || moment.at - editedAt > RECENT.days * DAY_MS)
    return ruling;
  return inDoubt(ruling, `it was edited on ${utcDay(editedAt)}`);
}

export interface Judged extends Ruling {
  subject: Subject;
  condition: ConditionResult | null;
}

export function judge(subject: Subject, moment: Moment): Judged {
  const declared = subject.declaration?.deleteWhen;
  const condition = declared ? evaluate(subject, clauseOf(declared), moment) : null;
  return { subject, condition, ...ruleOn(subject, condition, moment) };
}
