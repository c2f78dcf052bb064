import { z } from 'zod';
import { FAILURES } from '../components/conditions';
import { METRICS } from '../components/metrics';
import { DECISION_ACTIONS, type DecisionAction, VERDICTS, type Verdict } from '../components/verdicts';
import type { Query } from '../query';
import { COMPONENT_KINDS } from '../vocabulary';
import { instant } from './parts';

export type { DecisionAction, Verdict };

export const ComponentName = z.object({ kind: z.enum(COMPONENT_KINDS), name: z.string() });
export type ComponentName = z.infer<typeof ComponentName>;

export const ComponentUsage = ComponentName.extend({
  builtIn: z.boolean().describe('Ships with the client, so users cannot remove it.'),
  sessionsLoaded: z.int().nullable().describe('Null when transcripts do not show loading, as for hooks.'),
  sessionsUsed: z.int().nullable().describe('Null when use cannot be seen, as for instruction files and rules.'),
  uses: z.int().nullable(),
  lastUsedAt: instant.nullable(),
  promptChars: z
    .number()
    .nullable()
    .describe('Characters it adds to a prompt where it is loaded: its largest listing entry, schema or text.'),
  tokensPerRequest: z
    .number()
    .nullable()
    .describe('An estimate: the mean over the requests that carried it. Null when its size is unknown.'),
  rentUsd: z.number().nullable().describe('An estimate of what those tokens cost.'),
  usedBy: z.array(z.string()).describe('The most frequent first.'),
  firings: z.int().nullable().describe('Hooks only: the runs that left a trace.'),
  blocks: z.int().nullable(),
  addedMs: z.number().nullable().describe('Hooks only: the time that those runs took.'),
}).describe("What was loaded and used in the query's sessions.");
export type ComponentUsage = z.infer<typeof ComponentUsage>;

export const Decision = ComponentName.extend({
  id: z.string(),
  action: z.enum(DECISION_ACTIONS),
  note: z.string().nullable(),
  by: z.string().nullable(),
  at: instant,
  until: instant.nullable().describe('When a snooze ends.'),
  verdict: z.enum(VERDICTS).describe('As it stood at the time, like the saving.'),
  monthlySavingUsd: z.number().nullable(),
});
export type Decision = z.infer<typeof Decision>;

export const ComponentVerdict = ComponentName.extend({
  builtIn: z.boolean(),
  verdict: z.enum(VERDICTS),
  summary: z.string().describe('One plain sentence.'),
  monthlySavingUsd: z.number().nullable().describe('An estimate: its rent over the last 30 days of history.'),
  sessionsNeeded: z
    .number()
    .nullable()
    .describe(
      'About how many more sessions could settle it. Null when it is settled, or when no number of them would.',
    ),
  gone: z.boolean().describe('Sessions have stopped loading it.'),
  partOf: ComponentName.nullable().describe("The server or plugin whose rent includes this one's."),
  projects: z.array(z.string()).describe('The projects that load it.'),
  owner: z.string().nullable(),
  decision: Decision.nullable().describe('The latest, unless it was withdrawn.'),
  needsDecision: z
    .boolean()
    .describe("It is flagged, no decision answers the flag, and its server's or plugin's flag does not cover it."),
}).describe("From the whole team's evidence up to an instant. No period or filter changes it.");
export type ComponentVerdict = z.infer<typeof ComponentVerdict>;

export const ComponentRow = ComponentUsage.extend(ComponentVerdict.shape);
export type ComponentRow = z.infer<typeof ComponentRow>;

export const Components = z.object({
  rows: z.array(ComponentRow),
  sessions: z.int().describe('Sessions in the query.'),
  sessionsWithListings: z.int().describe('Those that recorded what they loaded. Old clients record nothing.'),
  rentUsd: z.number().describe('Of all that users can remove, each token once.'),
});
export type Components = z.infer<typeof Components>;

export const Verdicts = z.object({
  rows: z.array(ComponentVerdict).describe('The most pressing first, then by saving.'),
  monthlySavingUsd: z.number().describe('Of the `may-delete` rows that need a decision.'),
  judgedAt: instant,
});
export type Verdicts = z.infer<typeof Verdicts>;

export const ConditionState = z
  .enum(['holds', 'unproven', 'fails', 'unobservable'])
  .describe(
    '`fails`: the figures say no. `unproven`: they could say yes, but are too few. `unobservable`: no session can say.',
  );
export type ConditionState = z.infer<typeof ConditionState>;

export const ConditionTest = z
  .discriminatedUnion('test', [
    z.object({ test: z.enum(['use-rate', 'intervention-rate']), below: z.number() }),
    z.object({ test: z.literal('failure-rate'), of: z.enum(FAILURES), tool: z.string().optional(), below: z.number() }),
    z.object({ test: z.literal('days-unused'), days: z.int() }),
    z.object({ test: z.literal('after'), day: z.iso.date() }),
    z.object({ test: z.literal('model-share'), model: z.string(), above: z.number() }),
    z.object({ test: z.literal('no-worse-without'), margin: z.number(), on: z.array(z.enum(METRICS)) }),
  ])
  .describe('One test of a `delete-when`. Shares run from 0 to 1.');
export type ConditionTest = z.infer<typeof ConditionTest>;

export const TestResult = z.object({
  test: ConditionTest,
  state: ConditionState,
  asks: z.string().describe('What it asks, as a phrase without a full stop.'),
  found: z.string().describe('What was found, likewise.'),
  sessionsNeeded: z.number().nullable(),
  rate: z
    .object({
      since: instant,
      sessions: z.int(),
      hits: z.int(),
      people: z.int(),
      upper: z.number(),
    })
    .nullable()
    .describe('For a rate: the stretch of history that speaks best for it, and the most that the rate can be.'),
});
export type TestResult = z.infer<typeof TestResult>;

export const JoinedResults = z.object({
  join: z.enum(['all', 'any']),
  state: ConditionState,
  sessionsNeeded: z.number().nullable(),
  get parts(): z.ZodArray<z.ZodUnion<readonly [typeof TestResult, typeof JoinedResults]>> {
    return z.array(ConditionResult);
  },
});

export const ConditionResult = z.union([TestResult, JoinedResults]);
export type ConditionResult = z.infer<typeof ConditionResult>;

export const ComponentCase = z
  .object({
    project: z.string().nullable().describe('Null stands for everywhere else.'),
    verdict: z.enum(VERDICTS),
    summary: z.string(),
    sessionsNeeded: z.number().nullable(),
    condition: ConditionResult.nullable(),
    proseConditions: z.array(z.object({ text: z.string(), path: z.string(), line: z.int() })),
    reason: z.string().nullable(),
    owner: z.string().nullable(),
    path: z.string().nullable(),
    description: z.string().nullable(),
    unobservable: z.string().nullable().describe('Why sessions cannot show its use, as a clause.'),
    evidence: z
      .object({
        sessions: z.int(),
        used: z.int(),
        people: z.int(),
        days: z.number(),
        leftOut: z.number(),
      })
      .describe('The sessions that count, and the days that they cover.'),
  })
  .describe('Projects that each have a component of one name are judged apart.');
export type ComponentCase = z.infer<typeof ComponentCase>;

export const MetricComparison = z.object({
  metric: z.enum(METRICS),
  baseline: z.number().nullable().describe('Null without anything to divide by.'),
  other: z.number().nullable(),
  change: z.number().nullable().describe('From the baseline to the other, as a share of the baseline.'),
  interval: z.tuple([z.number(), z.number()]).nullable().describe('Null when the sessions are too few.'),
});
export type MetricComparison = z.infer<typeof MetricComparison>;

export const Comparison = z
  .object({ baselineSessions: z.int(), otherSessions: z.int(), metrics: z.array(MetricComparison) })
  .describe('Observational: nobody assigned the sessions to their sides.');
export type Comparison = z.infer<typeof Comparison>;

export const ModelChange = z.object({ at: instant, from: z.string(), to: z.string() });
export type ModelChange = z.infer<typeof ModelChange>;

export const Retirement = ComponentName.extend({
  decision: Decision,
  removedAt: instant
    .nullable()
    .describe('The last session that listed it, or else the first scan that missed it. Null while it is still there.'),
  sessionsWithout: z.int(),
  savedUsd: z.number().describe('An estimate of the rent that those sessions would have paid.'),
  savedInPeriodUsd: z.number().describe('The part of that within the query.'),
  comparison: Comparison.nullable().describe('The 60 days before the removal, against the 60 after.'),
  regressions: z.array(z.enum(METRICS)).describe('The metrics that are worse with 95% confidence.'),
  missedIn: z.number().describe('Sessions that asked for it after it was gone.'),
}).describe('What followed a decision to retire.');
export type Retirement = z.infer<typeof Retirement>;

export const ComponentDetail = z.object({
  row: ComponentRow,
  cases: z.array(ComponentCase),
  weeks: z
    .array(z.object({ week: z.string(), sessions: z.int(), used: z.int() }))
    .describe('Within the query, as `people` is.'),
  people: z.array(
    z.object({ person: z.string().nullable(), sessions: z.int(), used: z.int(), lastUsedAt: instant.nullable() }),
  ),
  withAndWithout: Comparison.nullable().describe('The baseline is with it.'),
  modelChange: ModelChange.extend({
    comparison: Comparison,
    useRates: z.tuple([z.number().nullable(), z.number().nullable()]),
  })
    .nullable()
    .describe(
      'Its sessions in the 60 days before and after the latest change of main model, with its use rate in each.',
    ),
  decisions: z.array(Decision).describe('The latest first.'),
  retirement: Retirement.nullable(),
  judgedAt: instant,
});
export type ComponentDetail = z.infer<typeof ComponentDetail>;

export interface DecisionInput extends ComponentName {
  action: DecisionAction;
  note?: string;
  by?: string;
  /** A snooze's length. 30 by default. */
  days?: number;
  /** For a decision taken earlier. */
  at?: number;
}

/** By component key: the few people whose own it is, or null if it is the team's. */
export type Audiences = Map<string, string[] | null>;

/** `at` is the instant to judge at, in epoch milliseconds. It is now by default. */
export interface ComponentReads {
  audiences(): Promise<Audiences>;
  components(query: Query, at?: number): Promise<Components>;
  component(query: Query, component: ComponentName, at?: number): Promise<ComponentDetail | null>;
  verdicts(at?: number): Promise<Verdicts>;
  /** The latest first. */
  decisions(at?: number): Promise<{ rows: Decision[] }>;
  retirements(query: Query, at?: number): Promise<{ rows: Retirement[] }>;
}
