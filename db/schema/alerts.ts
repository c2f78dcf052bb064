import { boolean, doublePrecision, index, integer, jsonb, text } from 'drizzle-orm/pg-core';
import type { AlertKind } from '@/lib/core/alerts/kinds';
import type { AlertRule, NoticeSeverity, SilenceMatchers } from '@/lib/core/answers';
import { label, schema, wide } from './columns';

/** Added rules, and ready-made ones once they are edited. */
export const alertRules = schema.table('alert_rules', {
  id: label().primaryKey(),
  createdAt: wide().notNull(),
  rule: jsonb().$type<AlertRule>().notNull(),
});

export const alerts = schema.table(
  'alerts',
  {
    id: label().primaryKey(),
    rule: label().notNull(),
    kind: label().$type<AlertKind>().notNull(),
    /** What the rule groups by, such as a session or a budget's month. */
    subject: label().notNull(),
    /** Ids of some of its events. They carry its identity when its subject changes. */
    anchors: jsonb().$type<string[]>().notNull(),
    client: label(),
    project: label(),
    person: label(),
    team: label(),
    agent: label(),
    model: label(),
    session: label(),
    severity: label().$type<NoticeSeverity>().notNull(),
    /** A rise is worth another notification. */
    level: integer().notNull(),
    title: text().notNull(),
    text: text().notNull(),
    count: wide().notNull(),
    costUsd: doublePrecision(),
    costOf: text(),
    path: text().notNull(),
    startedAt: wide().notNull(),
    lastAt: wide().notNull(),
    /** It fires until then, so that it resolves with no server running. */
    endsAt: wide().notNull(),
    withdrawn: boolean().notNull(),
    acknowledgedAt: wide(),
    notifiedAt: wide(),
    /** The level that people know of, since it last began to fire. */
    notifiedLevel: integer(),
    /** Its `lastAt` at that time. */
    notifiedUpTo: wide(),
    /** People were told that it fires, and not yet that it resolved. */
    announced: boolean().notNull(),
  },
  (table) => [
    index().on(table.rule, table.subject),
    index().on(table.session),
    index().on(table.endsAt),
    index().on(table.announced),
    index().using('gin', table.anchors),
  ],
);

export const silences = schema.table('silences', {
  id: label().primaryKey(),
  matchers: jsonb().$type<SilenceMatchers>().notNull(),
  comment: text().notNull(),
  startsAt: wide().notNull(),
  endsAt: wide().notNull(),
});

/** When each session was first heard of, for counting the sessions that start together. */
export const sessionStarts = schema.table(
  'session_starts',
  { at: wide().notNull(), session: label().primaryKey() },
  (table) => [index().on(table.at)],
);

/** One row, locked by whoever writes alerts. Its revision is how far the search for live sessions has come. */
export const alertState = schema.table('alert_state', { id: integer().primaryKey(), revision: wide().notNull() });
