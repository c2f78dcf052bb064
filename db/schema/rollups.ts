// Derived from the events, and rebuilt from them. A slot is a UTC quarter-hour, counted from the epoch.
import { sql } from 'drizzle-orm';
import { bigserial, index, integer } from 'drizzle-orm/pg-core';
import type { CompactionTrigger, Purpose, ToolOutcome } from '@/lib/core/vocabulary';
import { label, schema, slotColumns, slotIndexes, wide } from './columns';

export const usageSlots = schema.table(
  'usage_slots',
  {
    firstAt: wide().notNull(),
    lastAt: wide().notNull(),
    input: wide().notNull(),
    /** The part of `input` from requests that report no cache use. It is left out of the hit rate. */
    cacheUnknownInput: wide().notNull(),
    cacheRead: wide().notNull(),
    cacheWrite: wide().notNull(),
    cacheWrite1h: wide('cache_write_1h').notNull(),
    output: wide().notNull(),
    reasoning: wide().notNull(),
    costNanoUsd: wide().notNull(),
    listNanoUsd: wide().notNull(),
    savedNanoUsd: wide().notNull(),
    requests: integer().notNull(),
    unpriced: integer().notNull(),
    /** Requests without a list price, though the user may have set a rate. */
    unlisted: integer().notNull(),
    cacheUnknown: integer().notNull(),
    lowerBound: integer().notNull(),
    peakPrompt: integer().notNull(),
    ...slotColumns(),
    purpose: label().$type<Purpose>().notNull(),
  },
  // The alert on unpriced models looks through all history after every ingest.
  (table) => [...slotIndexes(table), index().on(table.model).where(sql`unpriced > 0`)],
);

export const toolSlots = schema.table(
  'tool_slots',
  { calls: integer().notNull(), ...slotColumns(), tool: label(), outcome: label().$type<ToolOutcome>().notNull() },
  slotIndexes,
);

/** Each compaction once, however many channels saw it. */
export const matchedCompactions = schema.table(
  'matched_compactions',
  {
    at: wide().notNull(),
    id: label().notNull(),
    session: label().notNull(),
    thread: label().notNull(),
    branch: label(),
    model: label(),
    trigger: label().$type<CompactionTrigger>(),
    preTokens: integer(),
    postTokens: integer(),
    durationMs: integer(),
  },
  (table) => [index().on(table.at), index().on(table.session)],
);

/** Sessions whose derived rows are out of date. Writers only append, so a mark made during a refresh is never lost. */
export const staleSessions = schema.table('stale_sessions', {
  id: bigserial({ mode: 'number' }).primaryKey(),
  session: label().notNull(),
});

/** The refresh that last touched each session. Refreshes take turns, so revisions commit in order. */
export const sessionRevisions = schema.table(
  'session_revisions',
  { revision: wide().notNull(), session: label().primaryKey() },
  (table) => [index().on(table.revision, table.session)],
);

/** Sessions whose events have expired. Their derived rows are all that is left, and are never recomputed. */
export const frozenSessions = schema.table('frozen_sessions', { session: label().primaryKey() });

/** How far through `session_revisions` each derivation has come. */
export const derivations = schema.table('derivations', {
  name: label().primaryKey(),
  version: integer().notNull(),
  revision: wide().notNull(),
  session: label().notNull(),
});
