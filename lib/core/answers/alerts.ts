import { z } from 'zod';
import { ALERT_KINDS, type AlertKind, BUDGET_PERIODS, SCOPE_NAMES, type SettingsOf } from '../alerts/kinds';
import { NOTICE_SEVERITIES } from '../notices';
import type { Page, Query } from '../query';
import type { NoticeSeverity } from './delivery';
import { instant, listOf } from './parts';

export const RuleScope = z
  .partialRecord(z.enum(SCOPE_NAMES), z.array(z.string()))
  .describe('The values of one name are alternatives, and every name must hold. Empty covers everything.');
export type RuleScope = z.infer<typeof RuleScope>;

export const AlertRule = z.object({
  id: z.string().describe("A ready-made rule's is its kind."),
  kind: z.enum(ALERT_KINDS),
  name: z.string(),
  enabled: z.boolean(),
  notify: z.boolean().describe('Off, its alerts are only listed.'),
  scope: RuleScope,
  settings: z.record(z.string(), z.union([z.number(), z.array(z.number()), z.enum(BUDGET_PERIODS), z.boolean()])),
  repeatMinutes: z.number(),
  resolveMinutes: z.number(),
  groupSeconds: z.number(),
});
export type AlertRule<Kind extends AlertKind = AlertKind> = Omit<z.infer<typeof AlertRule>, 'kind' | 'settings'> & {
  kind: Kind;
  settings: SettingsOf<Kind>;
};

export const RuleRow = AlertRule.extend({
  readyMade: z.boolean(),
  edited: z.boolean().describe('A ready-made rule that differs from how it shipped.'),
});
export type RuleRow = AlertRule & Omit<z.infer<typeof RuleRow>, keyof AlertRule>;

export const AlertLabels = z
  .object({
    client: z.string().nullable(),
    project: z.string().nullable(),
    person: z.string().nullable(),
    team: z.string().nullable().describe("That person's present team, or else the one that its rule covers."),
    agent: z.string().nullable(),
    model: z.string().nullable(),
    session: z.string().nullable(),
  })
  .describe('Whom an alert concerns. Null where it concerns several, or that is unknown.');
export type AlertLabels = z.infer<typeof AlertLabels>;

export const AlertState = z.enum(['firing', 'resolved']);
export type AlertState = z.infer<typeof AlertState>;

export const AlertRow = AlertLabels.extend({
  id: z.string(),
  kind: z.enum(ALERT_KINDS),
  rule: z.string(),
  ruleName: z.string(),
  state: AlertState,
  severity: z.enum(NOTICE_SEVERITIES),
  title: z.string(),
  text: z.string(),
  count: z.int().describe('How many things it groups: compactions, messages, agents or requests.'),
  costUsd: z.number().nullable().describe('Null when unknown, or where cost has no meaning.'),
  costOf: z.string().nullable().describe('What that is the cost of. Null where cost has no meaning.'),
  path: z.string().describe('The page with the evidence.'),
  startedAt: instant,
  lastAt: instant,
  resolvedAt: instant.nullable(),
  acknowledgedAt: instant.nullable(),
  notifiedAt: instant.nullable().describe('When a notice was last put in the outbox.'),
  silenced: z.boolean(),
  withdrawn: z
    .boolean()
    .describe('Later data or a change of its rule took its cause away. It stays listed only if people were notified.'),
});
export type AlertRow = z.infer<typeof AlertRow>;

export interface AlertFilter {
  id?: string;
  kinds?: AlertKind[];
  rule?: string;
  state?: AlertState;
  severity?: NoticeSeverity;
}

export const Alerts = listOf(AlertRow)
  .extend({
    kinds: z
      .array(z.object({ kind: z.enum(ALERT_KINDS), alerts: z.int(), firing: z.int(), critical: z.int() }))
      .describe('Of all `total` rows, commonest first.'),
  })
  .describe('Firing alerts come first, the most severe ahead and the acknowledged behind. Then the latest.');
export type Alerts = z.infer<typeof Alerts>;

export const SilenceMatchers = z
  .partialRecord(z.enum(['kind', 'rule', 'alert', 'session', ...SCOPE_NAMES]), z.string())
  .describe('Every matcher that is given must hold.');
export type SilenceMatchers = z.infer<typeof SilenceMatchers>;

export const Silence = z.object({
  id: z.string(),
  matchers: SilenceMatchers,
  comment: z.string(),
  startsAt: instant,
  endsAt: instant,
  active: z.boolean(),
});
export type Silence = z.infer<typeof Silence>;

export const BudgetRow = z
  .object({
    rule: z.string(),
    name: z.string(),
    scope: RuleScope,
    period: z.enum(BUDGET_PERIODS),
    label: z.string().describe("Such as `2026-12-31`, `2026-W52` or `2026-12`, in the team's zone."),
    startsAt: instant,
    endsAt: instant.describe('Exclusive.'),
    limitUsd: z.number(),
    spentUsd: z.number(),
    unpricedRequests: z.int(),
    forecastUsd: z
      .number()
      .nullable()
      .describe("An estimate of the spend at the period's end. Null while there is too little to go by."),
    forecastWeeks: z
      .number()
      .describe('The whole weeks that the forecast follows. With none, it extends the pace so far.'),
    path: z.string().describe('The page that shows this spend.'),
  })
  .describe('A budget in the day, week or month that holds some instant, as it stood then.');
export type BudgetRow = z.infer<typeof BudgetRow>;

export interface AlertReads {
  /** Those with an event in the period, or still firing in it. */
  alerts(query: Query, filter?: AlertFilter, page?: Page): Promise<Alerts>;
  alertRules(): Promise<RuleRow[]>;
  /** Active ones first. */
  silences(): Promise<Silence[]>;
  /** The budgets that are on, counting spend up to the quarter-hour that holds `at`. That defaults to now. */
  budgets(at?: number): Promise<BudgetRow[]>;
}
