import { z } from 'zod';
import { CACHE_LIFETIMES, COLD_STARTS, MISS_CAUSES, type MissCause } from '../cache/causes';
import type { Dimension, Page, Query } from '../query';
import { instant, Labels, type List, listOf } from './parts';

export const MissMeasures = z.object({
  requests: z.int().describe('Requests that missed.'),
  tokens: z.number().describe('Tokens that could have been read, but were written again or sent uncached.'),
  extraCostUsd: z.number().describe('What those tokens cost beyond reading them.'),
  unpricedRequests: z.int(),
  reportedRequests: z.int().describe("Misses whose cause is the server's own word. The others are inferred."),
});
export type MissMeasures = z.infer<typeof MissMeasures>;

export const CacheMisses = z.object({
  rows: z
    .array(Labels.extend({ ...MissMeasures.shape, cause: z.enum(MISS_CAUSES), change: z.string().nullable() }))
    .describe('In time order when a time unit is among the dimensions, otherwise costliest first.'),
  totals: MissMeasures,
  expected: z
    .array(MissMeasures.omit({ reportedRequests: true }).extend({ cause: z.enum(COLD_STARTS) }))
    .describe('Not waste, and no part of `totals`.'),
});
export type CacheMisses = z.infer<typeof CacheMisses>;

export const ReuseMeasures = MissMeasures.extend({
  comparedRequests: z.int().describe('Turns that had a prefix to reuse: the sample.'),
  reusableTokens: z.number(),
  reuseRate: z
    .number()
    .nullable()
    .describe('1 − tokens ÷ reusableTokens. Unlike the hit rate, new content and short threads do not lower it.'),
});
export type ReuseMeasures = z.infer<typeof ReuseMeasures>;

export const CacheReuse = listOf(Labels.extend(ReuseMeasures.shape)).extend({ totals: ReuseMeasures });
export type CacheReuse = z.infer<typeof CacheReuse>;

export const MissRow = z
  .object({
    request: z.string().describe("The provider's id, where it gives one."),
    session: z.string(),
    thread: z.string().describe('Named as in `ThreadRow`.'),
    agent: z.string(),
    project: z.string().nullable(),
    model: z.string(),
    at: instant,
    cause: z.enum(MISS_CAUSES),
    reported: z.boolean().describe('Whether the server gave the cause.'),
    tokens: z.number(),
    extraCostUsd: z.number().nullable().describe('Null while the model is unpriced.'),
    idleMs: z.number().nullable().describe('Since the thread last used its cache.'),
    detail: z.string().nullable().describe('What changed, such as `high → low`, where that is known.'),
  })
  .describe('One request that missed.');
export type MissRow = z.infer<typeof MissRow>;

export const LifetimeRow = z
  .object({
    threads: z.enum(['main', 'subagents']),
    lifetime: z.enum(CACHE_LIFETIMES),
    requests: z.int(),
    gapsWithinHour: z.number().describe('Pauses of 5 to 60 minutes, which only the longer lifetime survives.'),
    gapsOverHour: z.number().describe('Longer pauses, which neither survives.'),
    cost5mUsd: z.number(),
    cost1hUsd: z.number(),
    cheaper: z.enum(CACHE_LIFETIMES),
    savingUsd: z.number().describe('What switching would save. Zero when `lifetime` is already the cheaper.'),
    missOverlapUsd: z
      .number()
      .describe(
        'The extra cost of misses that the switch would remove. It is already within `savingUsd`: never add both.',
      ),
    change: z.string().nullable().describe('The setting to make, or null to stay.'),
  })
  .describe('The turns that ran with one lifetime, replayed with each. Costs are of their prompts only.');
export type LifetimeRow = z.infer<typeof LifetimeRow>;

export const CacheLifetimes = z.object({
  rows: z.array(Labels.extend(LifetimeRow.shape)),
  savingUsd: z.number(),
});
export type CacheLifetimes = z.infer<typeof CacheLifetimes>;

export interface CacheReads {
  /** One row per cause, split further by any dimensions. */
  cacheMisses(query: Query, by?: Dimension[]): Promise<CacheMisses>;
  /** Misses against the prefix that could have been reused, ordered as `cacheMisses` is. */
  cacheReuse(query: Query, by: Dimension[], page?: Page): Promise<CacheReuse>;
  /** Costliest first. Filter by session for a timeline. */
  missedRequests(query: Query, page?: Page, cause?: MissCause): Promise<List<MissRow>>;
  /** Priced Claude turns only: other providers offer no choice of lifetime. */
  cacheLifetimes(query: Query, by?: Dimension[]): Promise<CacheLifetimes>;
}
