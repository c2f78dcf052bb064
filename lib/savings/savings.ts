import type { Db } from '@/db/client';
import type { Savings, Status } from '@/lib/core/answers';
import { bucketNamed, TIME_UNITS } from '@/lib/core/calendar';
import { sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { type Query, queryParams } from '@/lib/core/query';
import type { Reader } from '@/lib/core/reader';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { agentCandidates } from './agents';
import { cacheCandidates } from './cache';
import type { Candidate } from './candidate';
import { componentCandidates } from './components';
import { modelCandidates } from './models';

const MONTH_DAYS = 30;
/** One bad day is not a habit, so it is never multiplied by thirty. */
const LEAST_DAYS = 7;
const LEAST_MONTHLY_USD = 0.01;

function daysCovered({ from, to, tz, filters }: Query, { firstAt, lastAt }: Status, now: number): number {
  const start = Math.max(Date.parse(firstAt ?? '') || now, from ? bucketNamed(from, 'day', tz).start : 0);
  const end = to ? Math.min(bucketNamed(to, 'day', tz).end, now) : Date.parse(lastAt ?? '') || now;
  const chosen = TIME_UNITS.flatMap((unit) => {
    const buckets = filters[unit]?.map((label) => bucketNamed(label, unit, tz));
    return buckets ? sumOf(buckets, (bucket) => bucket.end - bucket.start) : [];
  });
  return Math.max(LEAST_DAYS, Math.round(Math.min(end - start, ...chosen) / DAY_MS));
}

/**
 * What each saves once those before it are taken. Where the overlap is not known, an action saves on only the share
 * of the spend that is left. Price comparisons come last, and concern different requests.
 */
export function withoutOverlaps(candidates: Candidate[], spendUsd: number): number[] {
  let left = spendUsd;
  return candidates.map(({ area, aloneUsd, overlapUsd }) => {
    const saved = Math.max(
      0,
      Math.min(left, overlapUsd === null ? (aloneUsd * left) / (spendUsd || 1) : aloneUsd - overlapUsd),
    );
    if (area !== 'model') left -= saved;
    return saved;
  });
}

function linkOf(query: Query, { page, params = {} }: Candidate): string {
  const search = queryParams(query);
  if (!query.from && !query.to) search.set('period', 'all');
  for (const [name, value] of Object.entries(params)) search.set(name, value);
  return `${page}?${search}`;
}

export async function readSavings(db: Db, reader: Reader, query: Query, now = Date.now()): Promise<Savings> {
  const usage = await reader.usage(query, ['agent', 'model']);
  const flags = await reader.agentFlags(query, undefined, 'verify-loop');
  const candidates = [
    ...agentCandidates(flags),
    ...(await cacheCandidates(reader, query, flags)),
    ...componentCandidates(await reader.components(query)),
    ...modelCandidates(await bookOf(await readPricing(db)), usage.rows, now),
  ];
  const days = daysCovered(query, await reader.status(), now);
  const monthly = (usd: number): number => (usd * MONTH_DAYS) / days;
  const saved = withoutOverlaps(candidates, usage.totals.costUsd);
  const rows = candidates
    .map((candidate, index) => {
      const { area, title, evidence, change, aloneUsd } = candidate;
      const amounts = { monthlyUsd: monthly(saved[index] ?? 0), aloneMonthlyUsd: monthly(aloneUsd) };
      return {
        area,
        title,
        evidence,
        change,
        ...amounts,
        priceComparisonOnly: area === 'model',
        link: linkOf(query, candidate),
      };
    })
    .filter(({ monthlyUsd }) => monthlyUsd >= LEAST_MONTHLY_USD)
    .sort((a, b) => Number(a.priceComparisonOnly) - Number(b.priceComparisonOnly) || b.monthlyUsd - a.monthlyUsd);
  return { rows, totalMonthlyUsd: sumOf(rows, (row) => (row.priceComparisonOnly ? 0 : row.monthlyUsd)), days };
}
