import { boolean, jsonb, primaryKey } from 'drizzle-orm/pg-core';
import type { Inventory, VersionSpan } from '@/lib/core/harness/inventory';
import { label, schema, wide } from './columns';

/** One row per copy of a harness: its latest scan, and the versions that it has held. */
export const inventories = schema.table('inventories', {
  copy: label().primaryKey(),
  scannedAt: wide().notNull(),
  /** The time of its last write, or more, so that readers need fetch only what changed. */
  revision: wide().notNull(),
  inventory: jsonb().$type<Inventory>().notNull(),
  versions: jsonb().$type<VersionSpan[]>().notNull(),
});

/** The folders in which a machine's sessions ran, and what tells whether one needs scanning again. */
export const harnessFolders = schema.table(
  'harness_folders',
  {
    machine: label().notNull(),
    path: label().notNull(),
    person: label(),
    user: label(),
    seenAt: wide().notNull(),
    scannedAt: wide(),
    watched: jsonb().$type<string[]>(),
    stamp: label(),
  },
  (table) => [primaryKey({ columns: [table.machine, table.path] })],
);

/** Derived: the skills and commands that a session invoked, and whether the model ever chose each itself. */
export const skillTriggers = schema.table(
  'skill_triggers',
  { session: label().notNull(), name: label().notNull(), byModel: boolean().notNull() },
  (table) => [primaryKey({ columns: [table.session, table.name] })],
);
