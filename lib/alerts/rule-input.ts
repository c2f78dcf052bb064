import { z } from 'zod';
import {
  ALERT_KIND_SPECS,
  ALERT_KINDS,
  type AlertKind,
  BUDGET_PERIODS,
  type Field,
  scopesOf,
  TIMING_FIELDS,
} from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { nameSchema } from '@/lib/core/facts';
import { validate } from '@/lib/core/validate';

const MOST_SCOPE_VALUES = 100;
const MOST_THRESHOLDS = 10;

function mapFields<Value>(fields: Record<string, Field>, map: (field: Field) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, map(field)]));
}

function schemaOf(field: Field): z.ZodType {
  if (field.type === 'number') return (field.whole ? z.int() : z.number()).min(field.least).max(field.most);
  if (field.type === 'period') return z.enum(BUDGET_PERIODS);
  if (field.type === 'switch') return z.boolean();
  const percents = z.array(z.int().min(1).max(1000)).min(1).max(MOST_THRESHOLDS);
  return percents.transform((values) => [...new Set(values)].sort((a, b) => a - b));
}

export function readyMadeRule(kind: AlertKind): AlertRule {
  const { label, fields, standing } = ALERT_KIND_SPECS[kind];
  return {
    id: kind,
    kind,
    name: label,
    notify: true,
    scope: {},
    // Only the team can know its budget.
    enabled: kind !== 'budget',
    settings: mapFields(fields, ({ initial }) => initial),
    repeatMinutes: standing ? 0 : TIMING_FIELDS.repeatMinutes.initial,
    resolveMinutes: TIMING_FIELDS.resolveMinutes.initial,
    groupSeconds: TIMING_FIELDS.groupSeconds.initial,
  };
}

function changesTo(kind: AlertKind): z.ZodObject {
  const values = z.array(nameSchema).max(MOST_SCOPE_VALUES);
  const changes = z.strictObject({
    // So that a rule can be sent back as it was read.
    id: z.string(),
    readyMade: z.boolean(),
    edited: z.boolean(),
    kind: z.literal(kind, 'a rule cannot change its kind'),
    name: nameSchema,
    enabled: z.boolean(),
    notify: z.boolean(),
    scope: z.strictObject(Object.fromEntries(scopesOf(kind).map((name) => [name, values]))).partial(),
    settings: z.strictObject(mapFields(ALERT_KIND_SPECS[kind].fields, schemaOf)).partial(),
    ...mapFields(TIMING_FIELDS, schemaOf),
  });
  return changes.partial();
}

/** What `ruleFrom` takes, whatever the kind. */
export const ruleChangeSchema = z.lazy(() => z.union(ALERT_KINDS.map(changesTo)));
export const newRuleSchema = z.lazy(() => z.union(ALERT_KINDS.map((kind) => changesTo(kind).required({ kind: true }))));

export function ruleFrom(input: unknown, before: AlertRule | undefined): AlertRule {
  const kind = before?.kind ?? validate(z.object({ kind: z.enum(ALERT_KINDS) }), input).kind;
  const base = before ?? { ...readyMadeRule(kind), enabled: true };
  const changes = validate(changesTo(kind), input) as Partial<AlertRule>;
  const { id, name, enabled, notify, scope, repeatMinutes, resolveMinutes, groupSeconds } = { ...base, ...changes };
  return {
    id,
    kind,
    name,
    enabled,
    notify,
    repeatMinutes,
    resolveMinutes,
    groupSeconds,
    scope: Object.fromEntries(Object.entries(scope).filter(([, values]) => values.length > 0)),
    settings: { ...base.settings, ...changes.settings },
  };
}
