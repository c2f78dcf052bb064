// Every kind of rule, with its settings. The server's checks and the rule form are both made from this.
import { formatMoney } from '../format';

export const BUDGET_PERIODS = ['day', 'week', 'month'] as const;
export type BudgetPeriod = (typeof BUDGET_PERIODS)[number];

export const SCOPE_NAMES = ['project', 'person', 'team', 'agent'] as const;
export type ScopeName = (typeof SCOPE_NAMES)[number];

export type Field = { label: string } & (
  | { type: 'number'; initial: number; least: number; most: number; whole: boolean }
  | { type: 'percents'; initial: number[] }
  | { type: 'period'; initial: BudgetPeriod }
  | { type: 'switch'; initial: boolean }
);
type FieldOf<Type> = Extract<Field, { type: Type }>;

const whole = (label: string, initial: number, least: number, most: number): FieldOf<'number'> => ({
  type: 'number',
  whole: true,
  label,
  initial,
  least,
  most,
});
const dollars = (label: string, initial: number): FieldOf<'number'> => ({
  ...whole(label, initial, 0.01, 1e9),
  whole: false,
});
const percents = (initial: number[]): FieldOf<'percents'> => ({ type: 'percents', label: 'Thresholds, %', initial });
const within = (minutes: number): FieldOf<'number'> => whole('Within minutes', minutes, 1, 60);

const PERIOD: FieldOf<'period'> = { type: 'period', label: 'Per', initial: 'month' };
const FORECAST: FieldOf<'switch'> = { type: 'switch', label: 'Warn when the forecast is over', initial: true };

export interface KindSpec {
  label: string;
  /** When it fires. `{name}` stands for a setting. */
  when: string;
  fields: Record<string, Field>;
  /** What a rule can be narrowed by, if not by everything. */
  scopes?: readonly ScopeName[];
  /** It describes a state, and resolves when that ends. The others resolve once their events stop. */
  standing?: boolean;
}

const SPECS = {
  compaction: {
    label: 'Compaction',
    when: 'A context reaches {percent}% of its window, or is compacted automatically. It is critical once that has happened {criticalAt} times.',
    fields: { criticalAt: whole('Critical from', 2, 1, 1000), percent: whole('Share of the window, %', 80, 1, 100) },
  },
  'message-queue-cap': {
    label: 'Message queue cap',
    when: 'The client refuses or drops {messages} or more of a session’s messages.',
    fields: { messages: whole('Messages', 1, 1, 100_000) },
  },
  'message-backlog': {
    label: 'Message backlog',
    when: '{messages} or more messages await one teammate.',
    fields: { messages: whole('Messages', 50, 2, 100_000) },
  },
  'spawn-limit': {
    label: 'Spawn limit',
    when: 'The client refuses {refusals} or more of a session’s subagents.',
    fields: { refusals: whole('Refusals', 1, 1, 100_000) },
  },
  'spawn-storm': {
    label: 'Spawn storm',
    when: 'A session starts {agents} agents, or a person {sessions} sessions, within {minutes} minutes.',
    fields: {
      agents: whole('Agents', 40, 2, 100_000),
      sessions: whole('Sessions', 30, 2, 100_000),
      minutes: within(2),
    },
  },
  'burn-rate': {
    label: 'Fast burn',
    when: 'A session spends {usd} within {minutes} minutes, and {times} times the usual pace.',
    fields: { usd: dollars('Dollars', 10), minutes: within(15), times: whole('Times the usual', 5, 0, 1000) },
  },
  'cache-collapse': {
    label: 'Cache collapse',
    when: 'Within {minutes} minutes, {requests} of an agent’s large prompts are each under {percent}% cached.',
    fields: { requests: whole('Requests', 8, 2, 1000), percent: whole('Hit rate, %', 50, 1, 100), minutes: within(15) },
  },
  'tool-loop': {
    label: 'Tool loop',
    when: 'An agent repeats identical calls to one tool {repeats} times within {minutes} minutes.',
    fields: { repeats: whole('Repeats', 5, 1, 10_000), minutes: within(15) },
  },
  budget: {
    label: 'Budget',
    when: 'Spend reaches {thresholds}% of {usd} a {period}.',
    fields: { usd: dollars('Dollars', 1000), period: PERIOD, thresholds: percents([50, 80, 100]), forecast: FORECAST },
    standing: true,
  },
  'plan-limit': {
    label: 'Plan limit near',
    when: 'A plan’s rate-limit window is {thresholds}% used.',
    fields: { thresholds: percents([80, 95]) },
    scopes: ['person', 'team'],
    standing: true,
  },
  'collector-quiet': {
    label: 'Collector gone quiet',
    when: 'A machine, or its hooks or telemetry, has sent nothing for {hours} hours.',
    fields: { hours: whole('Hours', 120, 1, 8760) },
    scopes: ['person', 'team'],
    standing: true,
  },
  'unpriced-model': {
    label: 'Unpriced model',
    when: 'A model with no known price makes {requests} or more requests.',
    fields: { requests: whole('Requests', 1, 1, 1e9) },
    standing: true,
  },
  'may-delete': {
    label: 'Component may be deleted',
    when: 'A component’s verdict becomes may-delete.',
    fields: {},
    scopes: ['project'],
    standing: true,
  },
} satisfies Record<string, KindSpec>;

export type AlertKind = keyof typeof SPECS;
export const ALERT_KIND_SPECS: Record<AlertKind, KindSpec> = SPECS;
export const ALERT_KINDS = Object.keys(SPECS) as [AlertKind, ...AlertKind[]];

type FieldsOf<Kind extends AlertKind> = (typeof SPECS)[Kind]['fields'];
export type SettingsOf<Kind extends AlertKind> = {
  [Name in keyof FieldsOf<Kind>]: FieldsOf<Kind>[Name] extends Field ? FieldsOf<Kind>[Name]['initial'] : never;
};

export const alertKindLabel = (kind: AlertKind): string => SPECS[kind].label;
export const scopesOf = (kind: AlertKind): readonly ScopeName[] => ALERT_KIND_SPECS[kind].scopes ?? SCOPE_NAMES;

/** An event older than this notifies nobody. */
export const FRESH_MINUTES = 15;

/** What every rule has. A standing kind has no `resolveMinutes`. */
export const TIMING_FIELDS = {
  repeatMinutes: whole('Repeat after minutes (0: never)', 60, 0, 43_200),
  resolveMinutes: whole('Resolve after quiet minutes', 30, FRESH_MINUTES, 10_080),
  groupSeconds: whole('Group interval, seconds', 60, 0, 600),
};

export function describeRule({ kind, settings }: { kind: AlertKind; settings: object }): string {
  const values = new Map(Object.entries(settings));
  return SPECS[kind].when.replace(/\{(\w+)\}/g, (_, name) =>
    name === 'usd' ? formatMoney(values.get(name)) : [values.get(name)].flat().join('% or '),
  );
}

export function describeScope(scope: Record<string, string | string[] | undefined>): string {
  const parts = Object.entries(scope).map(([name, values]) => `${name} ${[values].flat().join(' or ')}`);
  return parts.join(', ') || 'everything';
}

export function describeSilence({ kind, alert, ...rest }: Record<string, string | undefined>): string {
  if (alert) return `Alert ${alert.slice(0, 8)}`;
  return `${kind ? `${alertKindLabel(kind as AlertKind)} alerts` : 'All alerts'} for ${describeScope(rest)}`;
}
