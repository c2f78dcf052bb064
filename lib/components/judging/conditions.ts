import type { ConditionResult, ConditionState, TestResult } from '@/lib/core/answers';
import { type Clause, type Test, testsIn } from '@/lib/core/components/conditions';
import { METRIC_NAMES } from '@/lib/core/components/metrics';
import { countOf } from '@/lib/core/format';
import { findDate, findDaysUnused, findModelShare, findNoWorse } from './other-tests';
import { FAILURE_NAMES, type Finding, findRate } from './rate-tests';
import { type Moment, RISK, type Subject } from './subject';

/** A join takes the first of these states that any of its parts has. */
const PRECEDENCE: Record<'all' | 'any', ConditionState[]> = {
  all: ['fails', 'unobservable', 'unproven', 'holds'],
  any: ['holds', 'unproven', 'fails', 'unobservable'],
};

const percent = (share: number): string => `${Number((share * 100).toPrecision(8))}%`;
const isStatistical = (test: Test): boolean => 'below' in test || test.test === 'no-worse-without';

function asks(test: Test): string {
  switch (test.test) {
    case 'use-rate':
      return `Used in under ${percent(test.below)} of sessions`;
    case 'intervention-rate':
      return `Intervenes in under ${percent(test.below)} of sessions`;
    case 'failure-rate':
      return `Under ${percent(test.below)} of sessions have ${FAILURE_NAMES[test.of]}${test.tool ? ` (${test.tool})` : ''}`;
    case 'days-unused':
      return `Unused for ${countOf(test.days, 'day')}`;
    case 'after':
      return `It is ${test.day} or later`;
    case 'model-share':
      return `${test.model} makes over ${percent(test.above)} of requests`;
    case 'no-worse-without':
      return `Without it, ${test.on.map((metric) => METRIC_NAMES[metric]).join(' and ')}: at most ${percent(test.margin)} worse`;
  }
}

function find(subject: Subject, test: Test, moment: Moment, risk: number): Finding {
  if ('below' in test) return findRate(subject, test, moment, risk);
  if (test.test === 'days-unused') return findDaysUnused(subject, test);
  if (test.test === 'after') return findDate(test, moment);
  return test.test === 'model-share' ? findModelShare(subject, test) : findNoWorse(subject, test, moment, risk);
}

export function evaluate(subject: Subject, condition: Clause, moment: Moment): ConditionResult {
  const risk = RISK / Math.max(testsIn(condition).filter(isStatistical).length, 1);
  function resultOf(clause: Clause): ConditionResult {
    if (!('join' in clause)) {
      const { state, found, sessionsNeeded = null, rate = null } = find(subject, clause, moment, risk);
      return {
        test: clause,
        state,
        asks: asks(clause),
        found,
        rate,
        sessionsNeeded: state === 'unproven' ? sessionsNeeded : null,
      };
    }
    const parts = clause.parts.map(resultOf);
    const state = PRECEDENCE[clause.join].find((each) => parts.some((part) => part.state === each)) ?? 'unproven';
    const needs = parts.flatMap(({ sessionsNeeded }) => sessionsNeeded ?? []);
    const sessionsNeeded = state === 'unproven' ? (clause.join === 'all' ? Math.max : Math.min)(...needs) : null;
    return { join: clause.join, state, sessionsNeeded, parts };
  }
  return resultOf(condition);
}

/** The tests that gave the result its state. */
export function decidingTests(result: ConditionResult): TestResult[] {
  return 'join' in result
    ? result.parts.filter(({ state }) => state === result.state).flatMap(decidingTests)
    : [result];
}

/** Whether it holds on the strength of more than nothing having happened. */
export function holdsBeyondSilence(result: ConditionResult): boolean {
  if (result.state !== 'holds') return false;
  if (!('join' in result)) return ['after', 'model-share', 'no-worse-without'].includes(result.test.test);
  return result.join === 'all' ? result.parts.every(holdsBeyondSilence) : result.parts.some(holdsBeyondSilence);
}
