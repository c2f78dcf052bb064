import type { AgentFlags, CacheLifetimes, CacheMisses } from '@/lib/core/answers';
import { LIFETIME_LABELS, type MissCause } from '@/lib/core/cache/causes';
import { groupBy, sumOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatMoney } from '@/lib/core/format';
import type { Query } from '@/lib/core/query';
import type { Reader } from '@/lib/core/reader';
import { onlySessions } from '@/lib/usage/scope';
import type { Candidate } from './candidate';

const TITLES: Partial<Record<MissCause, string>> = {
  'idle-expired': 'Let fewer caches expire',
  'model-changed': 'Keep one model per session',
  'effort-changed': 'Keep one effort per session',
  'speed-changed': 'Keep one speed per session',
  'tools-changed': 'Keep the tool set steady',
  'system-changed': 'Keep the system prompt steady',
  'messages-changed': 'Stop rewriting earlier messages',
  'client-upgraded': 'Start afresh after an upgrade',
  'not-cached': 'Fix prompts that are never cached',
};

/** Part of a cause's extra cost that an earlier action saves. */
interface Overlap {
  cause: MissCause;
  usd: number;
}

/**
 * Stopping a verify loop saves whole requests, with their misses. The other flags claim only reads and first requests.
 * Misses in a loop's first rounds are taken as saved too, so the error is on the low side.
 */
async function savedWithLoops(reader: Reader, query: Query, flags: AgentFlags): Promise<Overlap[]> {
  const loops = flags.rows.filter(({ kind, avoidableCostUsd }) => kind === 'verify-loop' && avoidableCostUsd);
  const loopsOf = groupBy(loops, ({ session }) => session);
  if (loopsOf.size === 0) return [];
  const { rows } = await reader.missedRequests(onlySessions(query, [...loopsOf.keys()]));
  return rows
    .filter(({ session, at }) => loopsOf.get(session)?.some((loop) => at >= loop.at && at <= (loop.endedAt ?? '')))
    .map(({ cause, extraCostUsd }) => ({ cause, usd: extraCostUsd ?? 0 }));
}

/** The longer lifetime prevents idle misses. The shorter one makes every miss that writes cheaper, whatever its cause. */
function savedWithLifetimes(lifetimes: CacheLifetimes, { rows }: CacheMisses): Overlap[] {
  const writing = rows.filter(({ cause }) => cause !== 'not-cached');
  const writingUsd = sumOf(writing, ({ extraCostUsd }) => extraCostUsd) || 1;
  return lifetimes.rows.flatMap(({ cheaper, missOverlapUsd: usd }): Overlap[] =>
    cheaper === '1h'
      ? [{ cause: 'idle-expired', usd }]
      : writing.map(({ cause, extraCostUsd }) => ({ cause, usd: (usd * extraCostUsd) / writingUsd })),
  );
}

function lifetimeCandidates({ rows }: CacheLifetimes): Candidate[] {
  return rows.flatMap(({ threads, cheaper, change, savingUsd, requests, gapsWithinHour, cost1hUsd, cost5mUsd }) => {
    if (!change) return [];
    const replayed = `prompts cost ${formatMoney(cost5mUsd)} at 5 minutes and ${formatMoney(cost1hUsd)} at 1 hour`;
    return {
      area: 'cache',
      title: `Cache ${threads === 'main' ? 'main threads' : 'subagents'} for ${LIFETIME_LABELS[cheaper]}`,
      evidence: `Replaying ${countOf(requests, 'turn')} with ${countOf(gapsWithinHour, 'pause')} of 5 to 60 minutes, ${replayed}.`,
      change,
      aloneUsd: savingUsd,
      overlapUsd: null,
      page: '/cache/lifetime',
    };
  });
}

function missCandidates({ rows }: CacheMisses, overlaps: Overlap[]): Candidate[] {
  return rows.flatMap(({ cause, change, requests, tokens, extraCostUsd }) => {
    const title = TITLES[cause];
    if (!title || !change) return [];
    const overlapUsd = sumOf(overlaps, (overlap) => (overlap.cause === cause ? overlap.usd : 0));
    return {
      area: 'cache',
      title,
      change,
      aloneUsd: extraCostUsd,
      overlapUsd,
      evidence: `${countOf(requests, 'request')} paid again for ${formatCompact(tokens)} tokens that had been sent before.`,
      page: '/cache/misses',
      params: { cause },
    };
  });
}

export async function cacheCandidates(reader: Reader, query: Query, flags: AgentFlags): Promise<Candidate[]> {
  const lifetimes = await reader.cacheLifetimes(query);
  const misses = await reader.cacheMisses(query);
  const overlaps = [...(await savedWithLoops(reader, query, flags)), ...savedWithLifetimes(lifetimes, misses)];
  return [...lifetimeCandidates(lifetimes), ...missCandidates(misses, overlaps)];
}
