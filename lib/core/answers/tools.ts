import { z } from 'zod';
import type { Query } from '../query';
import { CONFUSION_SIGNALS, TOOL_OUTCOMES } from '../vocabulary';

export const ToolCounts = z.object({ calls: z.int(), outcomes: z.record(z.enum(TOOL_OUTCOMES), z.number()) });
export type ToolCounts = z.infer<typeof ToolCounts>;

export const Tools = z
  .object({ rows: z.array(ToolCounts.extend({ tool: z.string().nullable() })), totals: ToolCounts })
  .describe('Most called first. `tool` is null for a result whose call was never recorded.');
export type Tools = z.infer<typeof Tools>;

export const ConfusionSums = z.object({
  count: z.int(),
  wastedCostUsd: z
    .number()
    .describe("Each call's share of the request that made it. A shell command that worked wasted nothing."),
  unpriced: z.number().describe('Calls whose request has no price or was not recorded, which that cost leaves out.'),
  errorsAfter: z.number().describe('How many of them were followed by a reply with a call that ended in an error.'),
});
export type ConfusionSums = z.infer<typeof ConfusionSums>;

export const ConfusionRow = ConfusionSums.extend({
  signal: z.enum(CONFUSION_SIGNALS),
  fromTool: z.string().nullable(),
  toTool: z.string().nullable().describe('The tool that the model turned to, or should have. Null if there was none.'),
});
export type ConfusionRow = z.infer<typeof ConfusionRow>;

export const ConfusionRate = z
  .object({ calls: z.int(), confused: z.int() })
  .describe('Over compared calls only, so that every signal could have been seen.');
export type ConfusionRate = z.infer<typeof ConfusionRate>;

export const Confusion = z
  .object({
    rows: z.array(ConfusionRow),
    calls: z.int(),
    judgedCalls: z.int().describe('Calls in which some signal could have been seen.'),
    comparedCalls: z.int().describe("Calls whose arguments and results were read from a session's file."),
    totals: ConfusionSums.extend({ errorsAfterOtherCalls: z.int() }),
    signals: z
      .array(ConfusionSums.extend({ signal: z.enum(CONFUSION_SIGNALS), sample: z.int() }))
      .describe('Every signal. `sample` is the number of calls in which it could have been seen.'),
    byToolsLoaded: z
      .array(ConfusionRate.extend({ toolsLoaded: z.number().nullable() }))
      .describe('Fewest tools first. Null where the client does not record them.'),
    byModel: z.array(ConfusionRate.extend({ model: z.string().nullable() })).describe('Most calls first.'),
  })
  .describe('Rows are the commonest first.');
export type Confusion = z.infer<typeof Confusion>;

export const OverlapRow = z.object({
  tool: z.string(),
  other: z.string(),
  sameName: z.boolean(),
  similarity: z
    .number()
    .nullable()
    .describe(
      "The share of their descriptions' words that they have in common. Null if that is low, or was not recorded.",
    ),
  calls: z.int(),
  otherCalls: z.int(),
  confusions: z.int().describe('Confused calls between the two, in either direction.'),
});
export type OverlapRow = z.infer<typeof OverlapRow>;

export interface ToolReads {
  confusion(query: Query): Promise<Confusion>;
  /** Most confused first. */
  toolOverlaps(query: Query): Promise<{ rows: OverlapRow[] }>;
  tools(query: Query): Promise<Tools>;
}
