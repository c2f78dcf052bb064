import { bigint, boolean, integer, jsonb } from 'drizzle-orm/pg-core';
import { label, schema, wide } from './columns';

/** At most one row. */
export const retention = schema.table('retention', {
  id: integer().primaryKey(),
  /** Null while retention is off. */
  days: integer(),
  /** It falls only if it lies in the future. */
  frozenBefore: wide().notNull(),
  /** The start of the UTC day on which the line last moved, by the clock of the server that moved it. */
  movedOn: wide(),
});

export const erasures = schema.table('erasures', {
  id: label().primaryKey(),
  at: wide().notNull(),
  /** Hashes of the person's names. */
  marks: jsonb().$type<string[]>().notNull(),
  sessions: integer().notNull(),
  readmitted: boolean().notNull(),
});

/** A hash of each event, session and file that was removed for good, by which a copy of it is known again. */
export const tombstones = schema.table('tombstones', {
  mark: bigint({ mode: 'bigint' }).primaryKey(),
  /** Otherwise it expired. */
  erased: boolean().notNull(),
});
