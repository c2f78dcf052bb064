import { z } from 'zod';
import type { Dimension, Page, Query } from '../query';
import { Labels } from './parts';

export const Measures = z.object({
  requests: z.int(),
  inputTokens: z.int().describe('Uncached input only.'),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
  cacheWrite1hTokens: z.int().describe('Part of the writes.'),
  outputTokens: z.int(),
  reasoningTokens: z.int().describe('Part of the output.'),
  costUsd: z.number().describe('API-equivalent cost of the priced requests.'),
  cacheSavedUsd: z
    .number()
    .describe(
      'Cost with every prompt token at the uncached rate, less the real cost. Negative when writes went unread.',
    ),
  unpricedRequests: z.int().describe('Requests whose model has no rate.'),
  cacheUnknownRequests: z.int().describe('Requests whose source reports no cache counts.'),
  lowerBoundRequests: z.int().describe('Requests recorded without a stop reason, whose output count is a lower bound.'),
  cacheHitRate: z.number().nullable().describe('Reads ÷ (uncached + reads + writes), where cache counts are known.'),
});
export type Measures = z.infer<typeof Measures>;

export const UsageRow = Labels.extend(Measures.shape);
export type UsageRow = z.infer<typeof UsageRow>;

export const Usage = z
  .object({ rows: z.array(UsageRow), totals: Measures })
  .describe('Rows run in time order when a time unit is among the dimensions, otherwise costliest first.');
export type Usage = z.infer<typeof Usage>;

export interface UsageReads {
  usage(query: Query, by: Dimension[], page?: Page): Promise<Usage>;
}
