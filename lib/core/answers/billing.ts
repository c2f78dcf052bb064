import { z } from 'zod';
import { BILL_PROVIDERS, BILL_REPORTS, type BillProvider } from '../billing/lines';
import { GAP_REASONS, type GapReason } from '../billing/reasons';
import { instant, Period } from './parts';

/** Days are UTC days, as on the providers' bills. A bill knows no project, person or session. */
export interface BillQuery {
  from?: string;
  to?: string;
  providers?: BillProvider[];
  models?: string[];
}

export const BillMeasures = z.object({
  billedUsd: z.number().nullable().describe('Null when the provider gives no amount and no rate is known.'),
  observedUsd: z
    .number()
    .describe("API-equivalent cost of the observed requests, on the days that the provider's bill covers."),
  gapUsd: z.number().nullable().describe('Billed less observed.'),
  estimatedUsd: z
    .number()
    .describe('The part of `billedUsd` that was priced from billed tokens, for want of a cost report.'),
  includedUsd: z.number().describe("The provider's value of usage that a plan includes. Not part of `billedUsd`."),
  claudeCodeUsd: z.number().nullable().describe("Anthropic's estimate of Claude Code's share of `billedUsd`."),
  inputTokens: z
    .int()
    .nullable()
    .describe('Billed tokens. All null without a usage report. Input is uncached input only.'),
  cacheReadTokens: z.int().nullable(),
  cacheWriteTokens: z.int().nullable(),
  outputTokens: z.int().nullable(),
  cacheHitRate: z.number().nullable(),
  observedTokens: z.number(),
  observedRequests: z.int(),
  unpricedRequests: z.int().describe('Observed requests that `observedUsd` leaves out.'),
  unpricedTokens: z.number().describe('Billed tokens that `billedUsd` leaves out.'),
  reasons: z
    .array(z.enum(Object.keys(GAP_REASONS) as GapReason[]))
    .describe('The likeliest first. Empty when the two agree.'),
});
export type BillMeasures = z.infer<typeof BillMeasures>;

export const BillRow = BillMeasures.extend({
  day: z.string(),
  provider: z.enum(BILL_PROVIDERS),
  model: z
    .string()
    .nullable()
    .describe('A model without its date, or a fee such as `web search`. Null for what the provider does not itemise.'),
});
export type BillRow = z.infer<typeof BillRow>;

export const Bill = z.object({
  rows: z.array(BillRow).describe('Oldest day first, and the costliest first within a day.'),
  totals: BillMeasures,
  causes: z
    .array(
      z.object({
        reason: z.enum(Object.keys(GAP_REASONS) as GapReason[]).nullable(),
        rows: z.int(),
        gapUsd: z.number(),
      }),
    )
    .describe(
      "Each row's gap under its first reason, the largest first. Rows that agree are under null. They sum to the gap.",
    ),
  coverage: z
    .array(z.object({ provider: z.enum(BILL_PROVIDERS), days: z.number() }))
    .describe("How many days of the period each provider's bill covers. Empty when there is no bill for the period."),
  uncoveredUsd: z
    .number()
    .describe('Observed cost outside the comparison: on days without a bill, or billed by somebody else.'),
});
export type Bill = z.infer<typeof Bill>;

export const GroupedBill = Bill.extend({
  rows: z
    .array(BillRow.partial({ day: true, provider: true, model: true }))
    .describe('Each has the dimensions that were asked for.'),
});

export const BillSource = z.object({
  provider: z.enum(BILL_PROVIDERS),
  account: z.string(),
  organisation: z.string().nullable(),
  key: z
    .enum(['settings', 'environment'])
    .nullable()
    .describe('Where its admin key is kept. The key itself is never returned.'),
  pulledAt: instant.nullable().describe('The last pull that succeeded in full.'),
  triedAt: instant.nullable(),
  error: z.string().nullable().describe('Why the last attempt failed.'),
  importedAt: instant.nullable(),
  importedFile: z.string().nullable(),
  reports: z.array(Period.extend({ report: z.enum(BILL_REPORTS) })),
});
export type BillSource = z.infer<typeof BillSource>;

export const BillSources = z.object({
  rows: z.array(BillSource),
  history: Period.nullable().describe('The first and last day with billed figures.'),
});
export type BillSources = z.infer<typeof BillSources>;

export const BillImport = Period.extend({
  provider: z.enum(BILL_PROVIDERS),
  account: z.string(),
  report: z.enum(BILL_REPORTS),
  lines: z.int(),
  costUsd: z.number().nullable().describe("The file's own totals."),
  tokens: z.number(),
  changedDays: z.number().describe('Days whose figures it changed. The others were already known as fully.'),
  disputedDays: z
    .number()
    .describe('Days on which it and an earlier export give different figures for the same thing. The larger counts.'),
}).describe('What an export held for one account.');
export type BillImport = z.infer<typeof BillImport>;

export interface BillingReads {
  bill(query: BillQuery): Promise<Bill>;
  billSources(): Promise<BillSources>;
}
