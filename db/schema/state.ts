import { boolean, doublePrecision, index, integer, jsonb, primaryKey, text } from 'drizzle-orm/pg-core';
import type { OwnPrices } from '@/lib/core/rates';
import type { Channel } from '@/lib/core/vocabulary';
import { label, schema, wide } from './columns';

export const sourceFiles = schema.table(
  'source_files',
  {
    machine: label().notNull(),
    path: label().notNull(),
    sizeBytes: wide().notNull(),
    modifiedAt: wide().notNull(),
    readerVersion: integer().notNull(),
    client: label(),
    readBytes: wide().notNull(),
    fingerprint: label(),
    state: text(),
    lines: wide().notNull(),
    skipped: jsonb().$type<Record<string, number>>().notNull(),
    problem: label(),
    deleted: boolean().notNull(),
    readAt: wide().notNull(),
  },
  (table) => [primaryKey({ columns: [table.machine, table.path] }), index().on(table.readAt)],
);

/** Running counts of what the live channels delivered. A replay counts again: these are not facts. */
export const receipts = schema.table(
  'receipts',
  {
    machine: label().notNull(),
    client: label().notNull(),
    channel: label().$type<Channel>().notNull(),
    reason: label().notNull(),
    records: wide().notNull(),
    lastAt: wide().notNull(),
  },
  (table) => [primaryKey({ columns: [table.machine, table.client, table.channel, table.reason] })],
);

export const machines = schema.table('machines', {
  machine: label().primaryKey(),
  name: label().notNull(),
  /** These are known only of a machine that sends with a key. */
  person: label(),
  keyName: label(),
  version: label(),
  seenAt: wide(),
  /** How many of its collector's uploads are stored, without a gap. */
  uploads: wide(),
  /** As its collector last said. */
  waitingProjects: integer(),
});

export const planLimits = schema.table(
  'plan_limits',
  {
    client: label().notNull(),
    person: label().notNull(),
    windowMinutes: integer().notNull(),
    resetsAt: wide().notNull(),
    usedPercent: doublePrecision().notNull(),
    at: wide().notNull(),
  },
  (table) => [primaryKey({ columns: [table.client, table.person, table.windowMinutes, table.resetsAt] })],
);

/** One row. Writers of costs share-lock it, so a change of prices waits for them and none of them misses it. */
export const pricing = schema.table('pricing', {
  id: integer().primaryKey(),
  own: jsonb().$type<OwnPrices>().notNull(),
  /** The price book that every stored cost agrees with. Null while repricing is unfinished. */
  pricedWith: label(),
});

/** One row, locked by whoever refreshes the rollups. */
export const rollupState = schema.table('rollup_state', { id: integer().primaryKey(), revision: wide().notNull() });

export const migrations = schema.table('migrations', { createdAt: wide().primaryKey(), hash: text().notNull() });
