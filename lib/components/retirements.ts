// What a removal saved, and whether anything got worse.

import type { Decision, Retirement } from '@/lib/core/answers';
import { maxOf, sumOf } from '@/lib/core/collections';
import { METRICS } from '@/lib/core/components/metrics';
import { componentKey } from '@/lib/core/components/names';
import { DAY_MS } from '@/lib/core/durations';
import { instantOrNull } from '@/lib/core/instants';
import type { SessionDigest } from './evidence/session-digest';
import type { Judgement } from './judging/judgement';
import { RISK } from './judging/subject';
import { compareSessions, isWorse } from './statistics/compare';

/** On each side of an event. It gives even one person enough weeks for an interval. */
export const COMPARED_MS = 60 * DAY_MS;

const LATEST_SESSIONS = 100;

export const idsOf = (sessions: SessionDigest[]): Set<string> => new Set(sessions.map(({ session }) => session));

export function between(sessions: SessionDigest[], from: number, to = Number.POSITIVE_INFINITY): SessionDigest[] {
  return sessions.filter(({ startedAt }) => startedAt > from && startedAt <= to);
}

export function retirementOf(judgement: Judgement, decision: Decision, inPeriod: Set<string>): Retirement {
  const { survey } = judgement;
  const { kind, name } = decision;
  const key = componentKey(decision);
  const sightings = survey.components.get(key);
  const subjects = sightings ? judgement.casesOf(sightings).map(({ subject }) => subject) : [];
  const goneAt = maxOf(subjects, ({ goneSince }) => goneSince ?? 0) || null;
  const turn = Math.min(Date.parse(decision.at), goneAt ?? Number.POSITIVE_INFINITY);

  // Only a scan shows that a hook is gone.
  const lacking = subjects.flatMap(({ around, goneSince, without }) =>
    kind === 'hook' ? between(around, goneSince ?? judgement.at) : between(without(), turn),
  );
  const comparable = subjects.flatMap(({ around, loadedIn, without }) =>
    kind === 'hook' ? around : [...loadedIn, ...without()],
  );
  const before = between(comparable, turn - COMPARED_MS, turn).sort((a, b) => a.startedAt - b.startedAt);
  const priceOf = (sessions: SessionDigest[]): number => sumOf(sessions, ({ usdPerToken }) => usdPerToken);
  const rentOf = (sessions: SessionDigest[]): number => survey.rentIn(sessions).get(key)?.usd ?? 0;
  // Its mean size in the last sessions before, counting those that lacked it, is what later sessions would have carried.
  const latest = before.slice(-LATEST_SESSIONS);
  const tokens = priceOf(latest) > 0 ? rentOf(latest) / priceOf(latest) : 0;
  const spared = new Set(lacking);
  const savedIn = (sessions: SessionDigest[]): number => {
    const ceiling = tokens * priceOf(sessions.filter((session) => spared.has(session)));
    return Math.max(Math.min(tokens * priceOf(sessions) - rentOf(sessions), ceiling), 0);
  };
  const after = between(comparable, turn);

  const comparison =
    lacking.length > 0
      ? compareSessions(before, between(lacking, turn, turn + COMPARED_MS), RISK / METRICS.length)
      : null;
  return {
    kind,
    name,
    decision,
    comparison,
    removedAt: instantOrNull(goneAt),
    sessionsWithout: lacking.length,
    savedUsd: savedIn(after),
    savedInPeriodUsd: savedIn(after.filter(({ session }) => inPeriod.has(session))),
    regressions: comparison?.metrics.filter(isWorse).map(({ metric }) => metric) ?? [],
    missedIn: lacking.filter((session) => sightings?.uses.has(session)).length,
  };
}

/** The latest first. */
export function retirementsIn(judgement: Judgement, sessions: SessionDigest[]): Retirement[] {
  const inPeriod = idsOf(sessions);
  return [...judgement.decisions.values()].flatMap(([latest]) =>
    latest?.action === 'retire' ? [retirementOf(judgement, latest, inPeriod)] : [],
  );
}
