// The large tables. Each is keyed, and so can be distributed, by an id that all copies of a fact share.
import { boolean, index, integer, primaryKey } from 'drizzle-orm/pg-core';
import type { Fact } from '@/lib/core/facts';
import type { CompactionTrigger, ComponentKind, Purpose, ToolOutcome } from '@/lib/core/vocabulary';
import { eventColumns, label, schema, wide } from './columns';

export const requests = schema.table(
  'requests',
  {
    /** Both null while the model is unpriced. */
    costNanoUsd: wide(),
    savedNanoUsd: wide(),
    ...eventColumns(),
    model: label().notNull(),
    purpose: label().$type<Purpose>().notNull(),
    input: integer().notNull(),
    cacheRead: integer(),
    cacheWrite: integer(),
    cacheWrite1h: integer('cache_write_1h').notNull(),
    output: integer().notNull(),
    reasoning: integer().notNull(),
    prompt: integer().notNull(),
    webSearches: integer().notNull(),
    final: boolean().notNull(),
    speed: label(),
    tier: label(),
    region: label(),
  },
  (table) => [primaryKey({ columns: [table.id] }), index().on(table.session)],
);

export const toolCalls = schema.table(
  'tool_calls',
  { ...eventColumns(), tool: label(), outcome: label().$type<ToolOutcome>().notNull() },
  (table) => [primaryKey({ columns: [table.id] }), index().on(table.session)],
);

export const compactions = schema.table(
  'compactions',
  {
    ...eventColumns(),
    trigger: label().$type<CompactionTrigger>(),
    preTokens: integer(),
    postTokens: integer(),
    durationMs: integer(),
  },
  (table) => [primaryKey({ columns: [table.id] }), index().on(table.session), index().on(table.at)],
);

/** A use made through a tool call has that call's id. */
export const componentUses = schema.table(
  'component_uses',
  {
    ...eventColumns(),
    kind: label().$type<ComponentKind>().notNull(),
    name: label().notNull(),
    builtIn: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.kind] }), index().on(table.session)],
);

export const signals = schema.table(
  'signals',
  { ...eventColumns(), kind: label().$type<Fact<'signals'>['kind']>().notNull(), code: label() },
  (table) => [primaryKey({ columns: [table.id] }), index().on(table.session)],
);
