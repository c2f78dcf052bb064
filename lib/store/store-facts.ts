import type { PgTable } from 'drizzle-orm/pg-core';
import { insertNew, lockRows, upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import * as tables from '@/db/schema';
import type { Fact, FactKind } from '@/lib/core/facts';
import { keyOf, MERGING, mergeFact } from '@/lib/core/merge';

/** Sees the stored rows, locked, before the offered facts are merged into them. It may drop or replace those facts. */
export type Screen<Kind extends FactKind> = (stored: Fact<Kind>[], offered: Map<string, Fact<Kind>>) => unknown;

interface Steps<Kind extends FactKind> {
  /** Adds derived columns. */
  toRow?(fact: Fact<Kind>): Fact<Kind>;
  screen?: Screen<Kind>;
}

// biome-ignore lint/performance/noDynamicNamespaceImportAccess: each kind of fact has the table of its name
export const tableOf = (kind: FactKind): PgTable => tables[kind];

/**
 * Inserts the new facts and merges the others into their stored rows.
 * Returns every row that changed, both as it was and as it is.
 */
export async function storeFacts<Kind extends FactKind>(
  tx: Db,
  kind: Kind,
  facts: Fact<Kind>[],
  { toRow = (fact) => fact, screen }: Steps<Kind> = {},
): Promise<Fact<Kind>[]> {
  if (facts.length === 0) return [];
  const table = tableOf(kind);
  const { key, rules } = MERGING[kind];

  const rows = facts.map(toRow);
  const taken = new Set(await insertNew(tx, table, key, rows));
  if (taken.size === 0) return rows;

  const changed = rows.filter((row) => !taken.has(row));
  const offered = new Map([...taken].map((row) => [keyOf(kind, row), row]));
  if (rules.length === 0) return changed;

  const locked = (await lockRows(tx, table, key, [...offered.values()])) as Fact<Kind>[];
  await screen?.(locked, offered);
  const updated: Fact<Kind>[] = [];
  for (const stored of locked) {
    const merged = mergeFact(kind, stored, offered.get(keyOf(kind, stored)) ?? stored);
    if (merged === stored) continue;
    updated.push(toRow(merged));
    changed.push(stored, merged);
  }
  await upsertRows(tx, table, key, updated);
  return changed;
}
