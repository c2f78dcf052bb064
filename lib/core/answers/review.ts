import { z } from 'zod';
import { ATTRIBUTES, DIMENSIONS } from '../dimensions';
import { Document } from '../document';
import type { Query } from '../query';
import { CHANGE_CAUSES } from '../review/change-causes';
import { AlertRow, Alerts, BudgetRow } from './alerts';
import { Bill } from './billing';
import { CacheMisses } from './cache';
import { ComponentVerdict, Decision, Retirement } from './components';
import { WaitingProjects } from './identity';
import { instant, listOf, Period } from './parts';
import { Saving } from './savings';
import { SessionRow } from './sessions';
import { Confusion } from './tools';
import { Measures } from './usage';

export interface ReviewQuery {
  /** Such as `2026-W52`. By default the last whole week, or the nearest one with usage. */
  week?: string;
  /** The team's by default. */
  tz?: string;
  filters?: Query['filters'];
}

export const SpendChange = z
  .object({
    usd: z.number(),
    nanoUsd: z.int(),
    parts: z.array(z.object({ cause: z.enum(CHANGE_CAUSES), usd: z.number(), nanoUsd: z.int() })),
  })
  .describe('Billionths of a dollar are whole numbers, so these sum exactly.');
export type SpendChange = z.infer<typeof SpendChange>;

export const MoverRow = z.object({
  dimension: z.enum(ATTRIBUTES),
  name: z.string().nullable(),
  costUsd: z.number(),
  previousCostUsd: z.number(),
  changeUsd: z.number(),
  requests: z.int(),
  unpricedRequests: z.int(),
});
export type MoverRow = z.infer<typeof MoverRow>;

export const TrendRow = Period.extend({
  week: z.string(),
  requests: z.int(),
  costUsd: z.number(),
  unpricedRequests: z.int(),
  cacheHitRate: z.number().nullable(),
  cacheKnownRequests: z.int().describe("The hit rate's sample."),
  misses: CacheMisses.shape.totals,
  threads: z.int(),
  medianPeakTokens: z.number().nullable(),
  p90PeakTokens: z.number().nullable(),
  compactions: z.int(),
  toolCalls: z.int(),
  confusedCalls: z.int(),
});
export type TrendRow = z.infer<typeof TrendRow>;

export const ReviewCoverage = z.object({
  activeDays: z.number().describe('The days that had usage, of those that have begun.'),
  days: z.number(),
  historyStarts: z.string().nullable().describe('Set when the stored history starts within the two weeks.'),
  importing: z.boolean(),
  clients: z.array(z.string()),
  people: z.int().nullable().describe('Null when some are hidden.'),
  quietPeople: z.array(z.string()).describe('People with usage in the week before, and none in this one.'),
  waiting: WaitingProjects,
  unpricedModels: z.array(z.object({ model: z.string(), requests: z.int(), tokens: z.number() })),
  bill: Bill.pick({ totals: true, coverage: true, causes: true })
    .nullable()
    .describe('Over the UTC days of the same dates. Null without a bill, and under a filter.'),
});
export type ReviewCoverage = z.infer<typeof ReviewCoverage>;

export const ReviewFacts = Period.extend({
  week: z.string(),
  tz: z.string(),
  filters: z.partialRecord(z.enum(DIMENSIONS), z.array(z.string())),
  complete: z
    .boolean()
    .describe('Whether the week has ended. One that is under way is compared with the same days of the week before.'),
  totals: Measures,
  previous: Period.extend({ week: z.string(), totals: Measures }),
  change: SpendChange,
  rows: z.array(MoverRow).describe('Every project, person, team, model and agent, the largest change first.'),
  sessions: listOf(SessionRow),
  trend: z.array(TrendRow).describe('The last four weeks, this one last.'),
  cacheMisses: CacheMisses.shape.rows,
  confusion: Confusion.shape.rows,
  budgets: z.array(BudgetRow),
  alerts: z.object({ total: z.int(), kinds: Alerts.shape.kinds, critical: z.array(AlertRow) }),
  candidates: z
    .object({ rows: z.array(ComponentVerdict), total: z.int(), monthlySavingUsd: z.number() })
    .describe("As judged at the week's end."),
  savings: z.array(Saving),
  decisions: z
    .object({ taken: z.array(Decision), retirements: z.array(Retirement), savedUsd: z.number() })
    .describe('Those taken in this week or the one before, and every retirement that they or earlier ones led to.'),
  coverage: ReviewCoverage,
});
export type ReviewFacts = z.infer<typeof ReviewFacts>;

export const Review = ReviewFacts.extend({
  document: Document.describe('The same in words. Every format and the page show this.'),
});
export type Review = z.infer<typeof Review>;

export const ReviewSchedule = z.object({
  enabled: z.boolean(),
  weekday: z.int().describe('1 is Monday.'),
  time: z.string().describe("Such as `09:00`, in the team's zone."),
});
export type ReviewSchedule = z.infer<typeof ReviewSchedule>;

export const ScheduledReview = ReviewSchedule.extend({ timeZone: z.string(), nextAt: instant.nullable() });
export type ScheduledReview = z.infer<typeof ScheduledReview>;

export interface ReviewReads {
  review(query: ReviewQuery): Promise<Review>;
  reviewSchedule(): Promise<ScheduledReview>;
}
