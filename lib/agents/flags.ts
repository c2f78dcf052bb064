// The rules behind each flag. lib/core/agents/flags.ts says them in words.
import { FLAG_LIMITS, type FlagKind } from '@/lib/core/agents/flags';
import { groupBy, lastOf, sumOf } from '@/lib/core/collections';
import { countUpTo, type Placed, type RequestRecord } from './records';
import { familyOf, type Run, spawningTurn, tasksOf } from './runs';
import { costOf, ONLY_READS, type Pricer } from './spend';
import type { TeamShape } from './team';
import { verifyCycles } from './verify-rounds';

export interface Flag {
  kind: FlagKind;
  run: Run;
  place: Placed;
  /** Only loops have an end. */
  endedAt?: number;
  amount: number;
  costNanoUsd: number;
  avoidableNanoUsd: number | null;
}

/** Hands out each request once, so that avoidable costs can be added up. */
type Claim = (requests: RequestRecord[]) => RequestRecord[];

function verifyLoops(runs: Run[], claim: Claim): Flag[] {
  return verifyCycles(runs).flatMap(({ checker, rounds }): Flag[] => {
    const [first, allowed, last] = [rounds[0], rounds[FLAG_LIMITS.verifyRounds - 1], rounds.at(-1)];
    if (!first || !allowed || !last || last === allowed) return [];
    const [place] = first.first;
    const within = familyOf([checker.parent ?? checker]).flatMap(({ requests }) =>
      requests.filter(({ at }) => at >= place.at && at <= last.endedAt),
    );
    const avoidableNanoUsd = costOf(claim(within.filter(({ at }) => at > allowed.endedAt)));
    return [
      {
        kind: 'verify-loop',
        run: checker,
        place,
        endedAt: last.endedAt,
        amount: rounds.length,
        costNanoUsd: costOf(within),
        avoidableNanoUsd,
      },
    ];
  });
}

/** A run that is still going, or whose output or price is unknown, has not shown how little it does. */
function isSettled({ requests, turns, calls }: Run): boolean {
  const answered = (calls.at(-1)?.at ?? 0) < (turns.at(-1)?.at ?? 0);
  return answered && requests.every(({ final, costNanoUsd }) => final && costNanoUsd !== null);
}

function isWasteful(run: Run): boolean {
  // Claude Code 2.0 starts these by itself, so nobody delegated.
  if (run.agent === 'warm-up') return false;
  const { parent, turns, calls, startupNanoUsd, inclusiveNanoUsd } = run;
  // Some sources record no calls, but every further turn follows one.
  const steps = Math.max(calls.length, turns.length - 1);
  const small = steps <= FLAG_LIMITS.smallRunCalls && startupNanoUsd > inclusiveNanoUsd - startupNanoUsd;
  return parent !== null && small && isSettled(run);
}

/** Doing it itself, the parent would have re-read its context at each step. Asking and hearing back took it two. */
function savedByNotDelegating(run: Run, price: Pricer): number {
  const turn = spawningTurn(run);
  const rereading = turn ? price(turn, { ...ONLY_READS, cacheRead: turn.prompt }) : 0;
  return Math.max(run.startupNanoUsd - rereading * Math.max(run.turns.length - 2, 0), 0);
}

/** One flag for an agent's runs within one task, or a burst of them would bury every other flag. */
function wastefulDelegations(runs: Run[], claim: Claim, price: Pricer): Flag[] {
  const tasks = tasksOf(runs);
  const alike = groupBy(runs.filter(isWasteful), (run) => `${countUpTo(tasks, run.requests[0].at)} ${run.agent}`);
  return [...alike.values()].map((group) => ({
    kind: 'wasteful-delegation',
    run: group[0],
    place: group[0].requests[0],
    amount: group.length,
    costNanoUsd: sumOf(group, ({ requests }) => costOf(requests)),
    avoidableNanoUsd: sumOf(group, (run) => claim(run.turns.slice(0, 1)).length * savedByNotDelegating(run, price)),
  }));
}

function longLoops(run: Run, claim: Claim, price: Pricer): Flag[] {
  return run.loops
    .filter((loop) => loop.length > FLAG_LIMITS.loopRequests)
    .map((loop) => {
      const needed = loop[FLAG_LIMITS.loopRequests - 1]?.prompt ?? 0;
      const avoidableNanoUsd = sumOf(claim(loop.slice(FLAG_LIMITS.loopRequests)), (turn) =>
        price(turn, { ...ONLY_READS, cacheRead: Math.max((turn.cacheRead ?? 0) - needed, 0) }),
      );
      return {
        kind: 'long-loop',
        run,
        place: loop[0],
        endedAt: lastOf(loop).at,
        amount: loop.length,
        costNanoUsd: costOf(loop),
        avoidableNanoUsd,
      };
    });
}

function largeTeam([lead]: Run[], team: TeamShape | null): Flag[] {
  if (!lead || !team || team.size <= FLAG_LIMITS.teamSize) return [];
  const place = { ...lead.requests[0], at: team.fullestAt };
  return [
    { kind: 'large-team', run: lead, place, amount: team.size, costNanoUsd: team.costNanoUsd, avoidableNanoUsd: null },
  ];
}

/** One flag for a session, at its deepest run. */
function deepNesting(runs: Run[]): Flag[] {
  const deep = runs.filter(({ depth }) => depth > FLAG_LIMITS.depth);
  const [run] = deep.toSorted((a, b) => b.depth - a.depth);
  if (!run) return [];
  const costNanoUsd = sumOf(deep, ({ requests }) => costOf(requests));
  return [
    { kind: 'deep-nesting', run, place: run.requests[0], amount: run.depth, costNanoUsd, avoidableNanoUsd: null },
  ];
}

export function raiseFlags(runs: Run[], team: TeamShape | null, price: Pricer): Flag[] {
  const claimed = new Set<RequestRecord>();
  const claim: Claim = (requests) => requests.filter((request) => !claimed.has(request) && claimed.add(request));
  return [
    ...verifyLoops(runs, claim),
    ...wastefulDelegations(runs, claim, price),
    ...runs.flatMap((run) => longLoops(run, claim, price)),
    ...largeTeam(runs, team),
    ...deepNesting(runs),
  ];
}
