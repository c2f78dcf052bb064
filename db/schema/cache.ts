// Derived from each thread's requests by lib/turns.
import { boolean, integer } from 'drizzle-orm/pg-core';
import type { CacheLifetime, ColdStart, MissCause } from '@/lib/core/cache/causes';
import type { Purpose } from '@/lib/core/vocabulary';
import { label, schema, slotColumns, slotIndexes, wide } from './columns';

const purpose = () => label().$type<Purpose>().notNull();

const missColumns = () => ({
  tokens: wide().notNull(),
  /** Null while the model is unpriced. */
  extraNanoUsd: wide(),
  ...slotColumns(),
});

/** One row per request that missed. */
export const cacheMisses = schema.table(
  'cache_misses',
  {
    at: wide().notNull(),
    idleMs: wide(),
    ...missColumns(),
    cause: label().$type<MissCause>().notNull(),
    reported: boolean().notNull(),
    detail: label(),
    request: label().notNull(),
    purpose: purpose(),
  },
  slotIndexes,
);

export const coldStarts = schema.table(
  'cold_starts',
  { ...missColumns(), cause: label().$type<ColdStart>().notNull() },
  slotIndexes,
);

export const cacheSlots = schema.table(
  'cache_slots',
  {
    reusable: wide().notNull(),
    missed: wide().notNull(),
    extraNanoUsd: wide().notNull(),
    /** The prompts' cost replayed with each lifetime, and the cost of misses that the other one avoids. */
    shortNanoUsd: wide().notNull(),
    longNanoUsd: wide().notNull(),
    avoidedNanoUsd: wide().notNull(),
    compared: integer().notNull(),
    misses: integer().notNull(),
    unpriced: integer().notNull(),
    reported: integer().notNull(),
    replayed: integer().notNull(),
    gapsWithinHour: integer().notNull(),
    gapsOverHour: integer().notNull(),
    ...slotColumns(),
    /** Null where there is no choice of lifetime, or nothing was cached. */
    lifetime: label().$type<CacheLifetime>(),
    purpose: purpose(),
  },
  slotIndexes,
);
