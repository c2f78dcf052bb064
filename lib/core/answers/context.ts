import { z } from 'zod';
import { CONTEXT_PARTS } from '../context/parts';
import type { Dimension, Page, Query } from '../query';
import { COMPACTION_TRIGGERS } from '../vocabulary';
import { instant, Labels, type List, listOf } from './parts';
import { Measures } from './usage';

export const ThreadRow = Measures.extend({
  thread: z.string(),
  session: z.string(),
  agent: z.string(),
  project: z.string().nullable(),
  person: z.string().nullable(),
  models: z.array(z.string()).describe('Costliest first.'),
  startedAt: instant,
  endedAt: instant,
  peakTokens: z.int().describe('The largest prompt among its ordinary turns.'),
  windowTokens: z.int().nullable().describe('The window that the client reported.'),
  modelLimitTokens: z
    .int()
    .nullable()
    .describe(
      "The most that the thread's model accepts, from the price catalogue. Null where the client has a smaller window too.",
    ),
  compactions: z.int(),
}).describe("One agent's conversation: a session's main thread, or one run of a subagent or teammate.");
export type ThreadRow = z.infer<typeof ThreadRow>;

export const CompactionRow = z.object({
  thread: z.string(),
  session: z.string(),
  agent: z.string(),
  project: z.string().nullable(),
  at: instant,
  trigger: z.enum(COMPACTION_TRIGGERS).nullable(),
  preTokens: z.number().nullable(),
  postTokens: z.number().nullable(),
  durationMs: z.number().nullable(),
});
export type CompactionRow = z.infer<typeof CompactionRow>;

export const CostedCompaction = CompactionRow.extend({
  promptBefore: z
    .number()
    .nullable()
    .describe("The whole prompts of the turns before and after, which a client's own counts may not be."),
  promptAfter: z.number().nullable(),
  summaryCostUsd: z
    .number()
    .nullable()
    .describe('The request that wrote the summary. Null where no source itemises it, or it is unpriced.'),
  rebuildCostUsd: z.number().nullable().describe("What the next turn's unread tokens cost beyond reading them."),
  costUsd: z.number().nullable().describe('The sum of those two that are known.'),
});
export type CostedCompaction = z.infer<typeof CostedCompaction>;

export const Compactions = listOf(CompactionRow)
  .extend({ automatic: z.int() })
  .describe('Newest first. `automatic` counts those among `total` that the client started itself.');
export type Compactions = z.infer<typeof Compactions>;

export const CostedCompactions = listOf(CostedCompaction).extend({
  automatic: z.int(),
  costUsd: z.number(),
  withoutSummary: z.number().describe("How many lack their summary's cost, which makes `costUsd` a lower bound."),
});
export type CostedCompactions = z.infer<typeof CostedCompactions>;

export const CompactionPoint = z
  .object({
    model: z.string().nullable(),
    windowTokens: z.int().nullable(),
    modelLimitTokens: z.int().nullable().describe('Stands in where no window was reported.'),
    compactions: z.int(),
    lowestTokens: z.number(),
    medianTokens: z.number(),
    highestTokens: z.number(),
  })
  .describe('The sizes at which automatic compaction fired, for one model and reported window.');
export type CompactionPoint = z.infer<typeof CompactionPoint>;

export const PeakRange = z
  .object({ fromTokens: z.number(), toTokens: z.number().nullable() })
  .describe('Peaks from `fromTokens` up to, but not including, `toTokens`. Null leaves it open.');
export type PeakRange = z.infer<typeof PeakRange>;

export const ContextPeaks = z.object({
  rows: z.array(PeakRange.extend({ threads: z.int() })),
  threads: z.int(),
  medianTokens: z.number().nullable(),
  p90Tokens: z.number().nullable(),
});
export type ContextPeaks = z.infer<typeof ContextPeaks>;

export const PartMeasures = z
  .object({ tokens: z.number(), costUsd: z.number() })
  .describe('An estimate. Tokens are summed over turns, so one that ten turns carry counts ten times.');
export type PartMeasures = z.infer<typeof PartMeasures>;

export const Breakdown = PartMeasures.extend({
  turns: z.int(),
  unpricedTurns: z.number(),
  parts: z.record(z.enum(CONTEXT_PARTS), PartMeasures),
}).describe("The parts add up to the measured tokens and cost of the turns' prompts.");
export type Breakdown = z.infer<typeof Breakdown>;

export const ContextParts = listOf(Labels.extend(Breakdown.shape)).extend({ totals: Breakdown });
export type ContextParts = z.infer<typeof ContextParts>;

export const CarryMeasures = z
  .object({
    results: z.int(),
    addedTokens: z.number().describe('What they added to contexts, each counted once.'),
    carriedTokens: z.number(),
    unpricedTokens: z.number().describe('The part of `carriedTokens` in unpriced requests.'),
    costUsd: z.number(),
  })
  .describe("An estimate of what results cost in every prompt that held them, until a compaction or the thread's end.");
export type CarryMeasures = z.infer<typeof CarryMeasures>;

export const ToolCarry = listOf(Labels.extend({ ...CarryMeasures.shape, tool: z.string().nullable() })).extend({
  totals: CarryMeasures,
});
export type ToolCarry = z.infer<typeof ToolCarry>;

export const Occupancy = z
  .object({
    thread: z.string(),
    points: z.array(z.object({ at: instant, tokens: z.number() })),
    compactions: z.array(CompactionRow),
  })
  .describe(
    "A thread's context over its whole life, one point per ordinary turn. Long threads are thinned, keeping peaks.",
  );
export type Occupancy = z.infer<typeof Occupancy>;

export interface ContextReads {
  /** Threads with at least one ordinary turn, highest peak first. */
  context(query: Query, page?: Page, peaks?: PeakRange): Promise<List<ThreadRow>>;
  contextPeaks(query: Query): Promise<ContextPeaks>;
  /** In time order when a time unit is among the dimensions, otherwise costliest first. */
  contextParts(query: Query, by: Dimension[], page?: Page): Promise<ContextParts>;
  /** One row per tool, or only the named one, split further by any dimensions. Ordered as `contextParts` is. */
  toolCarry(query: Query, by: Dimension[], page?: Page, tool?: string): Promise<ToolCarry>;
  /** Most frequent first. */
  compactionPoints(query: Query): Promise<{ rows: CompactionPoint[] }>;
  /** In the order asked for. */
  occupancy(threads: string[]): Promise<Occupancy[]>;
  compactions(query: Query, page?: Page): Promise<Compactions>;
  /** The same with their costs, for which it may have to wait. */
  costedCompactions(query: Query, page?: Page): Promise<CostedCompactions>;
}
