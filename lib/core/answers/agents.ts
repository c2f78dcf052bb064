import { z } from 'zod';
import { FLAG_KINDS, type FlagKind, type TeamOrder, type WorkUnit } from '../agents/flags';
import type { Page, Query } from '../query';
import { SIGNAL_KINDS } from '../vocabulary';
import type { ThreadRow } from './context';
import { instant, type List, listOf } from './parts';
import { Measures } from './usage';

export const Spend = Measures.pick({ costUsd: true, requests: true, unpricedRequests: true });
export type Spend = z.infer<typeof Spend>;

export const AgentRow = Measures.extend({
  agent: z.string(),
  runs: z.int().describe('Threads of this agent.'),
  meanRunCostUsd: z.number(),
  medianRunCostUsd: z.number(),
  maxRunCostUsd: z.number(),
  inclusiveCostUsd: z.number().describe('Its own cost and that of every run below one of its runs, each once.'),
  startupCostUsd: z
    .number()
    .describe("The prompts of its runs' first requests. With `workCostUsd` it makes up `costUsd`."),
  workCostUsd: z.number(),
  models: z.array(z.object({ model: z.string(), requests: z.int(), costUsd: z.number() })).describe('Costliest first.'),
});
export type AgentRow = z.infer<typeof AgentRow>;

export const Moment = z
  .object({ session: z.string(), thread: z.string(), agent: z.string(), at: instant })
  .describe("A moment in one agent's conversation.");
export type Moment = z.infer<typeof Moment>;

export const AgentFlag = Moment.extend({
  kind: z.enum(FLAG_KINDS),
  endedAt: instant.nullable().describe('Null unless it is a loop.'),
  amount: z.number().describe('Requests, rounds, runs, agents or levels, by kind.'),
  costUsd: z.number().describe('What the flagged loop, runs, team or branch of the tree cost in all.'),
  avoidableCostUsd: z
    .number()
    .nullable()
    .describe('An estimate. No request counts for two flags, so these can be added. Null for kinds that claim none.'),
});
export type AgentFlag = z.infer<typeof AgentFlag>;

export const AgentFlags = listOf(AgentFlag.extend({ project: z.string().nullable() })).extend({
  kinds: z
    .array(
      z.object({
        kind: z.enum(FLAG_KINDS),
        count: z.int(),
        sessions: z.int(),
        avoidableCostUsd: z.number().nullable(),
      }),
    )
    .describe('Every kind, whichever one the rows are narrowed to.'),
});
export type AgentFlags = z.infer<typeof AgentFlags>;

export const Team = Spend.extend({
  size: z.int().describe('The most agents at work at once, the lead included.'),
  runs: z.int().describe('Over its whole life.'),
  depth: z.int().describe('Levels below the main thread.'),
  messages: z.int(),
  delegatedCostUsd: z.number().describe("The part of the cost that was not the lead's own."),
}).describe('A session that handed work to others, with the teammates that ran in sessions of their own.');
export type Team = z.infer<typeof Team>;

export const TeamRow = Team.extend({ session: z.string(), project: z.string().nullable(), startedAt: instant });
export type TeamRow = z.infer<typeof TeamRow>;

export const Teams = listOf(TeamRow).extend({
  medianSize: z.number().nullable(),
  largestSize: z.number().nullable(),
  greatestDepth: z.number().nullable(),
  messages: z.int(),
});
export type Teams = z.infer<typeof Teams>;

export const LoopRow = Moment.extend({ ...Spend.shape, project: z.string().nullable(), endedAt: instant }).describe(
  'The turns that one agent took on one prompt, brief or message.',
);
export type LoopRow = z.infer<typeof LoopRow>;

export const LoopLengths = z
  .object({ loops: z.int(), median: z.number(), p90: z.number(), longest: z.int() })
  .describe('In requests.');
export type LoopLengths = z.infer<typeof LoopLengths>;

export const Loops = listOf(LoopRow).extend({
  lengths: LoopLengths.nullable().describe('Null when there are no loops.'),
  agents: z.array(LoopLengths.extend({ agent: z.string() })),
});
export type Loops = z.infer<typeof Loops>;

export const Interruptions = z.object({
  rows: z
    .array(z.object({ kind: z.enum(SIGNAL_KINDS), code: z.string().nullable(), count: z.int(), sessions: z.int() }))
    .describe('API errors by status, permission prompts by answer, and cap hits. Most frequent first.'),
  tasks: z.int().describe('Prompts that people or scripts gave.'),
  apiErrors: z.int(),
  permissionPrompts: z.int(),
  permissionSample: z
    .object({ tasks: z.int(), prompts: z.int() })
    .describe('Of the sessions that record both their tasks and their permission prompts.'),
  permissionPromptsPerTask: z.number().nullable().describe('Over that sample. Null if it is empty.'),
  capHits: z.number().nullable().describe('Null when no client here reports them.'),
});
export type Interruptions = z.infer<typeof Interruptions>;

export const PlanLimitRow = z
  .object({
    client: z.string(),
    person: z.string().nullable(),
    windowMinutes: z.number(),
    usedPercent: z.number(),
    at: instant,
    resetsAt: instant,
  })
  .describe('The highest reading of one window of a plan.');
export type PlanLimitRow = z.infer<typeof PlanLimitRow>;

export const WorkRow = Spend.extend({
  name: z.string(),
  project: z
    .string()
    .nullable()
    .describe('Branches of different projects are different work. Null for skills and pull requests.'),
  sessions: z.int(),
});
export type WorkRow = z.infer<typeof WorkRow>;

export const WorkCosts = listOf(WorkRow)
  .extend({ remainder: Spend, totals: Spend })
  .describe('The rows and the remainder make up the totals.');
export type WorkCosts = z.infer<typeof WorkCosts>;

export interface AgentReads {
  /** Costliest first. */
  agents(query: Query): Promise<List<AgentRow>>;
  /** Threads, costliest first. */
  runs(query: Query, page?: Page): Promise<List<ThreadRow>>;
  /** Those that began within the period. Most avoidable cost first, then costliest. */
  agentFlags(query: Query, page?: Page, kind?: FlagKind): Promise<AgentFlags>;
  /** Whole teams whose lead session made a request within the period and filters. Largest first by default. */
  teams(query: Query, page?: Page, order?: TeamOrder): Promise<Teams>;
  /** Those that began within the period, longest first. */
  loops(query: Query, page?: Page): Promise<Loops>;
  interruptions(query: Query): Promise<Interruptions>;
  /** Newest first. Only the period, client, person and team narrow them. */
  planLimits(query: Query, page?: Page): Promise<List<PlanLimitRow>>;
  /** Costliest first. */
  workCosts(query: Query, by: WorkUnit, page?: Page): Promise<WorkCosts>;
}
