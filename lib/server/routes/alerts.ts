import { z } from 'zod';
import { newRuleSchema, ruleChangeSchema } from '@/lib/alerts/rule-input';
import { silenceSchema } from '@/lib/alerts/silences';
import { ALERT_KINDS } from '@/lib/core/alerts/kinds';
import type { AlertFilter, List } from '@/lib/core/answers';
import { nameSchema } from '@/lib/core/facts';
import { NOTICE_SEVERITIES } from '@/lib/core/notices';
import { choice, id, page, query, text } from '../params';
import { done, empty, type Routes, route } from './route';

const acknowledgement = z.strictObject({
  ids: z.array(nameSchema).min(1).max(500).describe("Alerts' ids, or their starts."),
  acknowledged: z.boolean().default(true),
});

const filter = z
  .object({
    id: text('Only this alert.'),
    kind: z.array(z.enum(ALERT_KINDS)).optional().describe('Only this kind. Repeat it for alternatives.'),
    rule: text("Only this rule's, by its id."),
    state: choice(['firing', 'resolved'], 'Only those in this state.'),
    severity: choice(NOTICE_SEVERITIES, 'Only this severity.'),
  })
  .transform(({ kind, ...rest }): AlertFilter => ({ ...rest, kinds: kind }));

const counted = <Row>(rows: Row[]): List<Row> => ({ rows, total: rows.length });

export const ALERTS_ROUTES: Routes = {
  'GET alerts': route(
    {
      summary: 'Alerts',
      description: 'Those with an event in the period, or still firing in it. Imported history has them too.',
      params: { query, filter, page },
      answer: (a) => a.Alerts,
    },
    ({ service, params }) => service.alerts(params.query, params.filter, params.page),
  ),
  'POST acknowledgements': route(
    {
      summary: 'Acknowledge alerts, or take that back',
      body: acknowledgement,
      answer: () => z.object({ ids: z.array(z.string()) }),
    },
    async ({ service, body }) => {
      const { ids, acknowledged } = await body();
      return { ids: await service.acknowledgeAlerts(ids, acknowledged) };
    },
  ),

  'GET alert-rules': route(
    { summary: 'Alert rules, budgets included', answer: (a) => a.listOf(a.RuleRow) },
    ({ service }) => service.alertRules().then(counted),
  ),
  'POST alert-rules': route(
    {
      summary: 'Add a rule',
      description: 'What is left out takes its default.',
      body: newRuleSchema,
      answer: (a) => a.RuleRow,
    },
    async ({ service, uncheckedBody }) => service.saveAlertRule(undefined, await uncheckedBody()),
  ),
  'PATCH alert-rules': route(
    {
      summary: 'Change a rule',
      description: 'What is left out stays.',
      params: { id },
      body: ruleChangeSchema,
      answer: (a) => a.RuleRow,
    },
    async ({ service, params, uncheckedBody }) => service.saveAlertRule(params.id, await uncheckedBody()),
  ),
  'DELETE alert-rules': route(
    {
      summary: 'Remove a rule',
      description: 'An added rule goes, with its alerts. A ready-made one goes back to how it shipped.',
      params: { id },
      answer: empty,
    },
    ({ service, params }) => service.removeAlertRule(params.id).then(done),
  ),
  'GET budgets': route(
    { summary: 'Spend and forecast against each budget that is on', answer: (a) => a.listOf(a.BudgetRow) },
    ({ service }) => service.budgets().then(counted),
  ),

  'GET silences': route(
    { summary: 'Silences', description: 'Active ones first.', answer: (a) => a.listOf(a.Silence) },
    ({ service }) => service.silences().then(counted),
  ),
  'POST silences': route(
    { summary: 'Mute the alerts that match, for a while', body: silenceSchema, answer: (a) => a.Silence },
    async ({ service, uncheckedBody }) => service.addSilence(await uncheckedBody()),
  ),
  'DELETE silences': route({ summary: 'End a silence', params: { id }, answer: empty }, ({ service, params }) =>
    service.endSilence(params.id).then(done),
  ),
};
