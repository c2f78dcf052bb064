// Why a session cost what it did, in plain words. Each cause is measured, and those that weigh little are left out.

import type { Flag } from '@/lib/agents/flags';
import type { CallRecord, Placed, RequestRecord } from '@/lib/agents/records';
import type { Run } from '@/lib/agents/runs';
import { costOf, ONLY_INPUT, ONLY_READS, ONLY_WRITES } from '@/lib/agents/spend';
import { FLAG_LIMITS, FLAGS, type FlagKind } from '@/lib/core/agents/flags';
import type { CostReason, CostStory, MissRow } from '@/lib/core/answers';
import { CAUSES } from '@/lib/core/cache/causes';
import { greatest, groupBy, sumOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatCount, formatDuration, formatMoney } from '@/lib/core/format';
import { instant } from '@/lib/core/instants';
import { threadName } from '@/lib/core/thread-names';
import { dollars } from '@/lib/usage/sums';
import type { WholeSession } from './tree';

type Parts = CostStory['parts'];
type Found = CostReason | undefined;

const MOST_REASONS = 3;
/** Of the session's cost. Every session reads and writes tokens, so that alone has to weigh more to be worth a line. */
const LEAST_SHARE = { particular: 0.15, general: 0.25 };
const LARGE_CONTEXT_TOKENS = 100_000;
const MANY_FAILURES = 10;
const NOWHERE = { thread: null, at: null, endedAt: null };

const where = (place: Placed, endedAt?: number): Pick<CostReason, 'thread' | 'at' | 'endedAt'> => ({
  thread: threadName(place),
  at: instant(place.at),
  endedAt: endedAt ? instant(endedAt) : null,
});

export function partsOf({ requests, price }: WholeSession): Parts {
  const part = (counts: Partial<RequestRecord>): number => sumOf(requests, (request) => price(request, counts));
  const [read, written, input] = [part(ONLY_READS), part(ONLY_WRITES), part(ONLY_INPUT)];
  return {
    cacheReadUsd: dollars(read),
    cacheWriteUsd: dollars(written),
    inputUsd: dollars(input),
    outputUsd: dollars(Math.max(costOf(requests) - read - written - input, 0)),
  };
}

/** The costliest flag of a kind, standing for all of that kind. */
function flagged({ flags }: WholeSession, kind: FlagKind & CostReason['kind'], tell: (flag: Flag) => string): Found {
  const own = flags.filter((flag) => flag.kind === kind);
  const worst = greatest(own, ({ costNanoUsd }) => costNanoUsd);
  if (!worst) return undefined;
  // Long loops share no request, but two checkers' rounds can.
  const counted = kind === 'long-loop' ? own : [worst];
  const others = counted.length > 1 ? ` The cost includes ${countOf(counted.length - 1, 'other long loop')}.` : '';
  const costUsd = dollars(sumOf(counted, ({ costNanoUsd }) => costNanoUsd));
  return {
    kind,
    costUsd,
    text: tell(worst) + others,
    advice: FLAGS[kind].advice,
    ...where(worst.place, worst.endedAt),
  };
}

function describeFailures(calls: CallRecord[]): string {
  const failures = (own: CallRecord[]): number => own.filter(({ outcome }) => outcome === 'failed').length;
  const [tool, own = []] =
    greatest(
      groupBy(calls, (call) => call.tool),
      ([, group]) => failures(group),
    ) ?? [];
  if (!tool || failures(own) < MANY_FAILURES) return '';
  return ` ${formatCount(failures(own))} of its ${formatCount(own.length)} ${tool} calls failed.`;
}

function describeLoop({ run, place, amount, endedAt: end = place.at }: Flag): string {
  const who = run.depth === 0 ? 'One prompt kept the agent going' : `One brief kept ${run.agent} going`;
  const calls = run.calls.filter(({ at }) => at >= place.at && at <= end);
  return `${who} for ${formatCount(amount)} requests over ${formatDuration(end - place.at)}, with no new instruction.${describeFailures(calls)}`;
}

const describeRounds = ({ run, amount }: Flag): string =>
  `Work went back and forth with ${run.agent} for ${formatCount(amount)} rounds of change and check.`;

function delegation({ runs, team }: WholeSession): Found {
  const helpers = runs.filter(({ parent }) => parent);
  const spent = (own: Run[]): number => dollars(sumOf(own, ({ requests }) => costOf(requests)));
  const own = greatest(groupBy(helpers, (run) => run.agent).values(), spent);
  if (!own) return undefined;
  const startup = dollars(sumOf(helpers, ({ startupNanoUsd }) => startupNanoUsd));
  const crowded = team !== null && team.size > FLAG_LIMITS.teamSize;
  const started = `It started ${countOf(helpers.length, 'other agent')}${crowded ? `, with ${formatCount(team.size)} at work at once` : ''}.`;
  const most =
    own.length < helpers.length
      ? `The largest part went to ${countOf(own.length, 'run')} of ${own[0].agent}`
      : `The work went to ${own[0].agent}`;
  const fault = crowded ? 'large-team' : startup > spent(helpers) / 2 && 'wasteful-delegation';
  return {
    kind: 'delegation',
    costUsd: spent(helpers),
    ...where(own[0].requests[0]),
    text: `${started} ${most}. Start-up alone cost ${formatMoney(startup)}.`,
    advice: fault ? FLAGS[fault].advice : null,
  };
}

function cacheMisses(misses: MissRow[]): Found {
  const extra = (own: MissRow[]): number => sumOf(own, ({ extraCostUsd }) => extraCostUsd ?? 0);
  const [cause, own] =
    greatest(
      groupBy(misses, (miss) => miss.cause),
      ([, group]) => extra(group),
    ) ?? [];
  if (!cause || !own) return undefined;
  const tokens = formatCompact(sumOf(misses, (miss) => miss.tokens));
  const why = `${own.length < misses.length ? 'The main cause' : 'The cause'}: ${CAUSES[cause].label.toLowerCase()}.`;
  return {
    kind: 'cache-misses',
    costUsd: extra(misses),
    advice: CAUSES[cause].change,
    thread: own[0].thread,
    at: own[0].at,
    endedAt: null,
    text: `${countOf(misses.length, 'request')} missed the cache, so ${tokens} tokens were paid for again. ${cause === 'unexplained' ? 'Nothing that was recorded explains it.' : why}`,
  };
}

function fastMode({ requests, price }: WholeSession): Found {
  const fast = requests.filter(({ speed }) => speed === 'fast');
  if (!fast[0]) return undefined;
  return {
    kind: 'fast-mode',
    advice: 'Keep fast mode for work that someone is waiting on.',
    ...where(fast[0]),
    costUsd: dollars(sumOf(fast, (request) => price(request, {}) - price(request, { speed: null }))),
    text: `${countOf(fast.length, 'request')} ran in fast mode, which costs this much more than standard speed.`,
  };
}

function context({ requests }: WholeSession, { cacheReadUsd }: Parts): Found {
  const peak = greatest(
    requests.filter(({ purpose }) => purpose === 'turn'),
    ({ prompt }) => prompt,
  );
  if (!peak) return undefined;
  const mean = sumOf(requests, ({ cacheRead }) => cacheRead ?? 0) / requests.length;
  return {
    kind: 'context',
    costUsd: cacheReadUsd,
    ...where(peak),
    text: `The context grew to ${formatCompact(peak.prompt)} tokens, and every request pays to read it again: ${formatCompact(Math.round(mean))} tokens on average, ${countOf(requests.length, 'time')}.`,
    advice:
      mean > LARGE_CONTEXT_TOKENS ? 'Compact or clear sooner, and keep long tool output out of the context.' : null,
  };
}

/** What was sent for the first time: misses are told apart. */
function newInput({ requests }: WholeSession, parts: Parts, misses: MissRow[]): CostReason {
  const sent = sumOf(requests, ({ input, cacheWrite }) => input + (cacheWrite ?? 0));
  const fresh = Math.max(sent - sumOf(misses, ({ tokens }) => tokens), 0);
  const reported = requests.some(({ cacheRead }) => cacheRead !== null);
  const what = reported
    ? 'new tokens: instructions, prompts, files and tool results'
    : 'tokens, with no cache use reported';
  return {
    kind: 'input',
    advice: null,
    ...NOWHERE,
    costUsd: sent && ((parts.cacheWriteUsd + parts.inputUsd) * fresh) / sent,
    text: `It took in ${formatCompact(fresh)} ${what}.`,
  };
}

function output({ requests }: WholeSession, { outputUsd }: Parts): CostReason {
  const tokens = formatCompact(sumOf(requests, (request) => request.output));
  const [model] =
    greatest(
      groupBy(requests, (request) => request.model),
      ([, own]) => costOf(own),
    ) ?? [];
  const mixed = requests.some((request) => request.model !== model);
  const text = `It wrote ${tokens} tokens of replies, code and reasoning${mixed ? '' : ` with ${model}`}.`;
  return { kind: 'output', costUsd: outputUsd, text, advice: null, ...NOWHERE };
}

/** What is particular to the session is chosen first, since that is what can be changed. */
export function reasonsFor(whole: WholeSession, parts: Parts, misses: MissRow[]): CostReason[] {
  const total = dollars(costOf(whole.requests));
  const weighty = (found: Found[], share: number): CostReason[] =>
    found
      .filter((reason): reason is CostReason => reason !== undefined && reason.costUsd > total * share)
      .sort((a, b) => b.costUsd - a.costUsd);
  const particular = [
    ...[flagged(whole, 'long-loop', describeLoop), flagged(whole, 'verify-loop', describeRounds)],
    ...[delegation(whole), cacheMisses(misses), fastMode(whole)],
  ];
  const general = [context(whole, parts), newInput(whole, parts, misses), output(whole, parts)];
  const chosen = [...weighty(particular, LEAST_SHARE.particular), ...weighty(general, LEAST_SHARE.general)];
  return weighty(chosen.slice(0, MOST_REASONS), 0);
}
