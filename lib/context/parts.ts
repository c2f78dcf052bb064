import { sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { carrySlots, contextSlots } from '@/db/schema';
import type { Breakdown, CarryMeasures, ContextParts, ToolCarry } from '@/lib/core/answers';
import { compareText, pageOf, sumOf } from '@/lib/core/collections';
import { CONTEXT_PARTS, perPart } from '@/lib/core/context/parts';
import { type Dimension, NONE, type Page, type Query } from '@/lib/core/query';
import { turnSource } from '@/lib/turns/source';
import { groupingOf, inOrder, sumGroups } from '@/lib/usage/grouping';
import { dollars } from '@/lib/usage/sums';

const sumsOf = (columns: string[]): Record<string, string> =>
  Object.fromEntries(columns.map((column) => [column, `sum(f.${column})`]));

const PART_SUMS = sumsOf([
  'turns',
  'unpriced',
  ...CONTEXT_PARTS.flatMap((part) => [`${part}_tokens`, `${part}_nano_usd`]),
]);
const CARRY_SUMS = sumsOf(['results', 'added_tokens', 'carried_tokens', 'unpriced_tokens', 'cost_nano_usd']);

type Sums = Record<string, number>;
const total = (groups: Sums[], column: string): number => sumOf(groups, (group) => group[column] ?? 0);

function breakdownOf(groups: Sums[]): Breakdown {
  const overParts = (suffix: string): number => sumOf(CONTEXT_PARTS, (part) => total(groups, `${part}_${suffix}`));
  return {
    turns: total(groups, 'turns'),
    unpricedTurns: total(groups, 'unpriced'),
    tokens: overParts('tokens'),
    costUsd: dollars(overParts('nano_usd')),
    parts: perPart((part) => ({
      tokens: total(groups, `${part}_tokens`),
      costUsd: dollars(total(groups, `${part}_nano_usd`)),
    })),
  };
}

function carryOf(groups: Sums[]): CarryMeasures {
  return {
    results: total(groups, 'results'),
    addedTokens: total(groups, 'added_tokens'),
    carriedTokens: total(groups, 'carried_tokens'),
    unpricedTokens: total(groups, 'unpriced_tokens'),
    costUsd: dollars(total(groups, 'cost_nano_usd')),
  };
}

export async function readContextParts(db: Db, query: Query, by: Dimension[], page?: Page): Promise<ContextParts> {
  const groups = await sumGroups(db, await groupingOf(db, turnSource(contextSlots), query, by), PART_SUMS);
  const rows = groups.map((group) => ({ ...group.labels, ...breakdownOf([group]) }));
  inOrder(rows, by, (a, b) => b.costUsd - a.costUsd || b.tokens - a.tokens);
  return { rows: pageOf(rows, page), total: rows.length, totals: breakdownOf(groups) };
}

export async function readToolCarry(
  db: Db,
  query: Query,
  by: Dimension[],
  page?: Page,
  tool?: string,
): Promise<ToolCarry> {
  const only = tool ? [tool === NONE ? sql`f.tool is null` : sql`f.tool = ${tool}`] : [];
  const grouping = await groupingOf(db, turnSource(carrySlots), query, by, ...only);
  const groups = await sumGroups<string, { tool: string | null }>(db, grouping, CARRY_SUMS, { tool: sql`f.tool` });
  const rows = groups.map((group) => ({ ...group.labels, tool: group.tool, ...carryOf([group]) }));
  inOrder(
    rows,
    by,
    (a, b) => b.costUsd - a.costUsd || b.carriedTokens - a.carriedTokens || compareText(a.tool, b.tool),
  );
  return { rows: pageOf(rows, page), total: rows.length, totals: carryOf(groups) };
}
