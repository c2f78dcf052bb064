import { z } from 'zod';
import type { Page, Query } from '../query';
import type { Marker, SessionOrder } from '../sessions/markers';
import type { ComponentKind, ToolOutcome } from '../vocabulary';
import { AgentFlag, Spend, Team } from './agents';
import { ThreadRow } from './context';
import { instant, type List } from './parts';
import { Measures } from './usage';

export const SessionRow = Measures.extend({
  session: z.string(),
  client: z.string(),
  project: z.string().nullable(),
  person: z.string().nullable(),
  branches: z.array(z.string()),
  models: z.array(z.string()).describe('Costliest first.'),
  startedAt: instant,
  endedAt: instant,
  threads: z.int(),
  peakTokens: z.int(),
  compactions: z.int(),
});
export type SessionRow = z.infer<typeof SessionRow>;

const threadInTree = ThreadRow.extend({
  inclusiveCostUsd: z.number().describe('Its own cost and that of everything below it.'),
  startupCostUsd: z.number().describe('The prompt of its first request.'),
  longestLoop: z.number().nullable().describe('In requests. Null when no prompt of a main thread was recorded.'),
  toolCalls: z.int(),
  toolErrors: z.int().describe('Calls that ended in anything but `ok` or `noResult`.'),
  apiErrors: z.int(),
});
export type ThreadNode = z.infer<typeof threadInTree> & { children: ThreadNode[] };
export const ThreadNode: z.ZodType<ThreadNode> = threadInTree.extend({ children: z.array(z.lazy(() => ThreadNode)) });

export const CostReason = z
  .object({
    kind: z.enum(['long-loop', 'verify-loop', 'delegation', 'cache-misses', 'fast-mode', 'context', 'input', 'output']),
    costUsd: z.number(),
    text: z.string(),
    advice: z.string().nullable(),
    thread: z.string().nullable().describe('Where to look on the timeline.'),
    at: instant.nullable(),
    endedAt: instant.nullable(),
  })
  .describe("One cause of a session's cost. Causes overlap: a long loop also re-reads its context.");
export type CostReason = z.infer<typeof CostReason>;

export const CostStory = z.object({
  summary: z.string().describe('How it compares with other sessions, and with its costliest day.'),
  reasons: z.array(CostReason).describe('The weightiest first.'),
  parts: z
    .record(z.enum(['cacheReadUsd', 'cacheWriteUsd', 'inputUsd', 'outputUsd']), z.number())
    .describe('These make up the cost. Output includes fees.'),
});
export type CostStory = z.infer<typeof CostStory>;

export const SessionDetail = SessionRow.extend({
  tree: z.array(ThreadNode).describe('Normally one root, the main thread.'),
  teamSessions: z
    .array(
      z.object({
        session: z.string(),
        agent: z.string(),
        costUsd: z.number(),
        requests: z.int(),
        unpricedRequests: z.int(),
      }),
    )
    .describe('Sessions of the same team: teammates that ran in their own terminal, or their lead.'),
  reportedCostUsd: z
    .number()
    .nullable()
    .describe("The client's own total. It also covers requests that no file itemises; a fork's includes its parent's."),
  listCostUsd: z
    .number()
    .nullable()
    .describe(
      "Ours without the user's own rates and discounts, to compare with that. Null if a model has no list price.",
    ),
  why: CostStory,
  flags: z.array(AgentFlag),
  team: Team.nullable().describe('Null unless it handed work to others.'),
  messages: z.array(z.object({ from: z.string(), to: z.string(), count: z.int() })),
  skills: z.array(Spend.extend({ name: z.string() })),
  pullRequests: z.array(z.string()),
  tasks: z.int(),
  permissionPrompts: z.int(),
  revision: z.number().describe('Changes whenever the session does.'),
}).describe('A whole session, whatever the period.');
export type SessionDetail = z.infer<typeof SessionDetail>;

export const MarkKind = z.enum(['prompt', 'cache-miss', 'compaction', 'tool-failure', 'api-error', 'cap-hit']);
export type MarkKind = z.infer<typeof MarkKind>;

export const TimelineMark = z.object({ offsetMs: z.number(), kind: MarkKind, text: z.string() });
export type TimelineMark = z.infer<typeof TimelineMark>;

export const TimelineLane = Spend.extend({
  ...ThreadRow.pick({ thread: true, agent: true, peakTokens: true, windowTokens: true, modelLimitTokens: true }).shape,
  depth: z.int(),
  points: z
    .object({
      offsetMs: z.array(z.number()),
      costUsd: z.array(z.number().nullable()).describe('Null when unpriced.'),
      tokens: z.array(z.number().nullable()).describe('The context. Null unless it is an ordinary turn.'),
    })
    .describe('One entry per request, in time order. Columns, because a session can have tens of thousands.'),
  marks: z.array(TimelineMark).describe('In time order.'),
});
export type TimelineLane = z.infer<typeof TimelineLane>;

export const Timeline = z.object({
  session: z.string(),
  startedAt: instant.describe('What the offsets count from.'),
  lanes: z.array(TimelineLane).describe('Each thread, followed by those it started.'),
});
export type Timeline = z.infer<typeof Timeline>;

/** Narrows a list of sessions to those in which something happened. */
export interface SessionEvidence extends Partial<Record<Marker, string>> {
  tool?: string;
  outcome?: ToolOutcome;
  /** Sessions that used the component or, with `loaded`, that loaded it. */
  component?: { kind: ComponentKind; name: string; loaded?: boolean };
  compacted?: boolean;
}

export interface SessionReads {
  /** Costliest first by default. */
  sessions(query: Query, page?: Page, evidence?: SessionEvidence, order?: SessionOrder): Promise<List<SessionRow>>;
  /** The zone cuts the day that its cost is compared with. */
  session(id: string, tz?: string): Promise<SessionDetail | null>;
  timeline(id: string): Promise<Timeline | null>;
}
