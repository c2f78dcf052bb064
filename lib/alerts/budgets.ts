import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { usageSlots } from '@/db/schema';
import type { AlertRule, BudgetRow } from '@/lib/core/answers';
import { type Bucket, bucketAt, dayAt, SLOT_MS } from '@/lib/core/calendar';
import { sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { instant } from '@/lib/core/instants';
import { readTeam } from '@/lib/team/zone';
import { ALL_HISTORY, scopeOf, USAGE } from '@/lib/usage/scope';
import { dollars } from '@/lib/usage/sums';
import { pathWith } from './finding';
import { readRules } from './rules';

export type BudgetRule = AlertRule<'budget'>;

const WEEK_MS = 7 * DAY_MS;
const MOST_WEEKS = 4;
/** With no whole week to go by, a pace over less of the period than this is noise. */
const LEAST_ELAPSED = 0.2;

/** A quarter-hour's spend. `at` is its start. */
export interface Spend {
  at: number;
  lastAt: number;
  cost: number;
  requests: number;
  unpriced: number;
}

export const totalOf = (spends: Spend[]): number => dollars(sumOf(spends, ({ cost }) => cost));

/** In time order, up to the quarter-hour that holds `until`. */
export function readSpend(db: Db, { scope }: BudgetRule, since: number, until: number): Promise<Spend[]> {
  const slots = sql`f.slot between ${Math.floor(since / SLOT_MS)} and ${Math.floor(until / SLOT_MS)}`;
  return rowsOf(
    db,
    sql`select f.slot::float8 * ${SLOT_MS} as at, max(f.last_at)::float8 as "lastAt", sum(f.cost_nano_usd)::float8 as cost,
          sum(f.requests)::float8 as requests, sum(f.unpriced)::float8 as unpriced
        ${scopeOf(USAGE, { ...ALL_HISTORY, filters: scope }, slots)} group by f.slot order by f.slot`,
  );
}

/** Where a forecast's data begins. */
export const lookBack = (period: Bucket, at: number): number => Math.min(period.start, at - MOST_WEEKS * WEEK_MS);

/**
 * Each quarter-hour that is left is expected to cost what the same one of the week did on average, so that nights and
 * weekends stay cheap.
 */
export function forecastOf(
  spends: Spend[],
  period: Bucket,
  at: number,
  historyStart: number,
): Pick<BudgetRow, 'forecastUsd' | 'forecastWeeks'> {
  const next = (Math.floor(at / SLOT_MS) + 1) * SLOT_MS;
  const spent = totalOf(spends.filter((spend) => spend.at >= period.start));
  const weeks = Math.max(0, Math.min(Math.floor((next - historyStart) / WEEK_MS), MOST_WEEKS));
  if (weeks === 0) {
    const elapsed = (next - period.start) / (period.end - period.start);
    return { forecastUsd: elapsed < LEAST_ELAPSED ? null : spent / elapsed, forecastWeeks: 0 };
  }
  const weeksBefore = (end: number, spend: Spend): number => Math.floor((end - 1 - spend.at) / WEEK_MS);
  const recurrences = (spend: Spend): number => weeksBefore(period.end, spend) - weeksBefore(next, spend);
  const past = spends.filter((spend) => spend.at >= next - weeks * WEEK_MS);
  const expected = sumOf(past, (spend) => spend.cost * recurrences(spend)) / weeks;
  return { forecastUsd: spent + dollars(expected), forecastWeeks: weeks };
}

export async function readHistoryStart(db: Db): Promise<number> {
  const [row] = await rowsOf<{ slot: number | null }>(db, sql`select min(slot) as slot from ${usageSlots}`);
  return row?.slot == null ? Number.POSITIVE_INFINITY : row.slot * SLOT_MS;
}

export function pathOfBudget({ scope }: BudgetRule, { start, end }: Bucket, tz: string): string {
  const [from, to] = [start, end - 1].map((at) => dayAt(at, tz));
  return pathWith('/', { from, to, tz, ...scope });
}

export async function readBudgets(db: Db, at: number): Promise<BudgetRow[]> {
  const rules = (await readRules(db)).filter(({ kind, enabled }) => kind === 'budget' && enabled) as BudgetRule[];
  if (rules.length === 0) return [];
  const [{ timeZone }, historyStart] = await Promise.all([readTeam(db), readHistoryStart(db)]);
  return Promise.all(
    rules.map(async (rule) => {
      const period = bucketAt(at, rule.settings.period, timeZone);
      const spends = await readSpend(db, rule, lookBack(period, at), at);
      const own = spends.filter((spend) => spend.at >= period.start);
      return {
        rule: rule.id,
        name: rule.name,
        scope: rule.scope,
        period: rule.settings.period,
        label: period.label,
        startsAt: instant(period.start),
        endsAt: instant(period.end),
        limitUsd: rule.settings.usd,
        spentUsd: totalOf(own),
        unpricedRequests: sumOf(own, ({ unpriced }) => unpriced),
        ...forecastOf(spends, period, at, historyStart),
        path: pathOfBudget(rule, period, timeZone),
      };
    }),
  );
}
