import type { ComponentVerdict, Decision, Retirement } from '../answers';
import { compareText, sumOf } from '../collections';
import { countOf } from '../format';
import { METRIC_NAMES } from './metrics';

/** The most pressing first. */
export const VERDICTS = ['may-delete', 'review', 'not-enough-evidence', 'keep', 'protected'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** `reopen` withdraws the last decision. */
export const DECISION_ACTIONS = ['keep', 'snooze', 'retire', 'reopen'] as const;
export type DecisionAction = (typeof DECISION_ACTIONS)[number];
export const MOST_NOTE_CHARS = 1000;
export const SNOOZE_DAYS = 30;

export function describeDecision({ action, until }: Decision): string {
  if (action === 'snooze') return `Snoozed until ${until?.slice(0, 10)}`;
  return { keep: 'Kept', retire: 'Retired', reopen: 'Reopened' }[action];
}

/** What waits for a person first, then by verdict, then by saving. */
export function byUrgency(a: ComponentVerdict, b: ComponentVerdict): number {
  return (
    Number(b.needsDecision) - Number(a.needsDecision) ||
    Number(a.gone) - Number(b.gone) ||
    VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
    (b.monthlySavingUsd ?? 0) - (a.monthlySavingUsd ?? 0) ||
    compareText(a.name, b.name) ||
    compareText(a.kind, b.kind)
  );
}

/** A server stands for its tools, and a hook's script for the events that it answers. */
export const isFolded = ({ partOf, needsDecision }: ComponentVerdict): boolean =>
  partOf !== null && partOf.kind !== 'plugin' && !needsDecision;

export function savingOnOffer(rows: ComponentVerdict[]): number {
  return sumOf(rows, (row) => (row.verdict === 'may-delete' && row.needsDecision ? (row.monthlySavingUsd ?? 0) : 0));
}

export function describeAftermath({ comparison, regressions, missedIn }: Retirement): string {
  const findings = regressions.map((metric) => `Higher ${METRIC_NAMES[metric]}`);
  if (missedIn > 0) findings.push(`Asked for in ${countOf(missedIn, 'session')}`);
  if (findings.length > 0) return findings.join('. ');
  return comparison?.metrics.some(({ interval }) => interval) ? 'No regression shown' : 'Too early to see a regression';
}
