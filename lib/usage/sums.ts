import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import type { Measures } from '@/lib/core/answers';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import { instant } from '@/lib/core/instants';

const SUMMED = {
  requests: 'requests',
  input: 'input',
  cacheUnknownInput: 'cache_unknown_input',
  cacheRead: 'cache_read',
  cacheWrite: 'cache_write',
  cacheWrite1h: 'cache_write_1h',
  output: 'output',
  reasoning: 'reasoning',
  costNanoUsd: 'cost_nano_usd',
  savedNanoUsd: 'saved_nano_usd',
  unpriced: 'unpriced',
  cacheUnknown: 'cache_unknown',
  lowerBound: 'lower_bound',
} as const;

/** Whole numbers, which add up exactly. Dollars and rates are derived last. */
export type Sums = Record<keyof typeof SUMMED | 'firstAt' | 'lastAt' | 'peakPrompt', number>;

const AGGREGATES = sql.raw(
  [
    ...Object.entries(SUMMED).map(([name, column]) => `sum(f.${column})::float8 as "${name}"`),
    'min(f.first_at)::float8 as "firstAt"',
    'max(f.last_at)::float8 as "lastAt"',
    'max(f.peak_prompt) as "peakPrompt"',
  ].join(', '),
);

/** Usage in a scope, grouped by the given expressions. */
export function sumUsage<Keys>(db: Db, keys: Record<keyof Keys, SQL>, scope: SQL): Promise<(Keys & Sums)[]> {
  const entries = Object.entries<SQL>(keys);
  const selected = [...entries.map(([name, value]) => sql`${value} as ${sql.identifier(name)}`), AGGREGATES];
  const grouping = entries.length > 0 ? `group by ${entries.map((_, index) => index + 1).join(', ')}` : '';
  return rowsOf(db, sql`select ${sql.join(selected, sql`, `)} ${scope} ${sql.raw(grouping)} having count(*) > 0`);
}

export const dollars = (nanoUsd: number): number => nanoUsd / 1e9;

export function measuresOf(parts: Sums[]): Measures {
  const total = (name: keyof typeof SUMMED): number => sumOf(parts, (part) => part[name]);
  const cacheable = total('input') - total('cacheUnknownInput') + total('cacheRead') + total('cacheWrite');
  return {
    requests: total('requests'),
    inputTokens: total('input'),
    cacheReadTokens: total('cacheRead'),
    cacheWriteTokens: total('cacheWrite'),
    cacheWrite1hTokens: total('cacheWrite1h'),
    outputTokens: total('output'),
    reasoningTokens: total('reasoning'),
    costUsd: dollars(total('costNanoUsd')),
    cacheSavedUsd: dollars(total('savedNanoUsd')),
    unpricedRequests: total('unpriced'),
    cacheUnknownRequests: total('cacheUnknown'),
    lowerBoundRequests: total('lowerBound'),
    cacheHitRate: cacheable > 0 ? total('cacheRead') / cacheable : null,
  };
}

export function spanOf(parts: Sums[]): { startedAt: string; endedAt: string; peakTokens: number } {
  const extreme = (pick: (...values: number[]) => number, name: keyof Sums): number =>
    parts.map((part) => part[name]).reduce((a, b) => pick(a, b));
  return {
    startedAt: instant(extreme(Math.min, 'firstAt')),
    endedAt: instant(extreme(Math.max, 'lastAt')),
    peakTokens: extreme(Math.max, 'peakPrompt'),
  };
}

type Weighed = Pick<Measures, 'costUsd' | 'requests'>;
export const costliestFirst = (a: Weighed, b: Weighed): number => b.costUsd - a.costUsd || b.requests - a.requests;

export function modelMix(parts: (Sums & { model: string })[]): (Weighed & { model: string })[] {
  return [...groupBy(parts, ({ model }) => model)]
    .map(([model, group]) => ({
      model,
      requests: sumOf(group, (part) => part.requests),
      costUsd: dollars(sumOf(group, (part) => part.costNanoUsd)),
    }))
    .sort((a, b) => costliestFirst(a, b) || compareText(a.model, b.model));
}
