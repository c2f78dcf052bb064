import { and, gte, inArray, lte } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { billDays } from '@/db/schema';
import type { Bill, BillQuery, BillRow, Measures, UsageRow } from '@/lib/core/answers';
import { nanoUsdIn, type TOKEN_KINDS, tokensIn } from '@/lib/core/billing/lines';
import { billedName, providerOf } from '@/lib/core/billing/names';
import { causesOf, largestFirst, sumBill, sumUsd } from '@/lib/core/billing/sums';
import { compareText, groupBy, sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { shareOf } from '@/lib/core/format';
import { utcDay } from '@/lib/core/instants';
import { NONE } from '@/lib/core/query';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import type { PriceBook } from '@/lib/pricing/price-book';
import { dollars } from '@/lib/usage/sums';
import { readUsage } from '@/lib/usage/usage';
import { type AccountDay, type Billed, billedOn, type StoredDay } from './billed';
import { type Comparison, reasonsFor } from './reasons';

function rowOf(key: Pick<BillRow, 'day' | 'provider' | 'model'>, billed: Billed[], observed: Measures[]): BillRow {
  const unknown = billed.length > 0 && billed.every(({ nanoUsd }) => nanoUsd === null);
  const billedUsd = unknown ? null : dollars(sumOf(billed, ({ nanoUsd }) => nanoUsd ?? 0));
  const observedUsd = sumUsd(observed, ({ costUsd }) => costUsd);
  const usage = billed.flatMap((account) => account.usage ?? []);
  const tokens = (kind: (typeof TOKEN_KINDS)[number]): number | null =>
    billed.some((account) => account.usage) ? sumOf(usage, (line) => line[kind]) : null;
  const claudeCode = billed.flatMap((account) => (account.claudeCode ? [nanoUsdIn(account.claudeCode)] : []));
  return {
    day: key.day,
    provider: key.provider,
    model: key.model,
    billedUsd,
    observedUsd,
    gapUsd: billedUsd === null ? null : sumUsd([billedUsd, -observedUsd], (usd) => usd),
    estimatedUsd: dollars(sumOf(billed, ({ estimatedNanoUsd }) => estimatedNanoUsd)),
    includedUsd: dollars(sumOf(billed, ({ includedNanoUsd }) => includedNanoUsd)),
    claudeCodeUsd: claudeCode.length > 0 ? dollars(sumOf(claudeCode, (nanoUsd) => nanoUsd)) : null,
    inputTokens: tokens('input'),
    cacheReadTokens: tokens('cacheRead'),
    cacheWriteTokens: tokens('cacheWrite'),
    outputTokens: tokens('output'),
    cacheHitRate: shareOf(tokens('cacheRead') ?? 0, tokensIn(usage) - (tokens('output') ?? 0)),
    observedTokens: sumOf(
      observed,
      (part) => part.inputTokens + part.cacheReadTokens + part.cacheWriteTokens + part.outputTokens,
    ),
    observedRequests: sumOf(observed, ({ requests }) => requests),
    unpricedRequests: sumOf(observed, ({ unpricedRequests }) => unpricedRequests),
    unpricedTokens: sumOf(billed, ({ unpricedTokens }) => unpricedTokens),
    reasons: [],
  };
}

function compareDay({ day, provider }: StoredDay, accounts: AccountDay[], usage: UsageRow[]): Comparison[] {
  const billed = groupBy(
    accounts.flatMap(({ models }) => models),
    ({ model }) => model,
  );
  const observed = groupBy(usage, ({ model }): string | null => billedName(model ?? ''));
  const open = accounts.some((account) => account.open);
  const lumped = billed.has(null);
  return [...new Set([...billed.keys(), ...observed.keys()])].map((model) => {
    const sides = { billed: billed.get(model) ?? [], observed: observed.get(model) ?? [] };
    return { open, lumped, ...sides, row: rowOf({ day, provider, model }, sides.billed, sides.observed) };
  });
}

function explain(comparisons: Comparison[]): BillRow[] {
  const keyOf = ({ provider, model }: BillRow, day: string): string => `${day} ${provider} ${model}`;
  const gaps = new Map(comparisons.map(({ row }) => [keyOf(row, row.day), row.gapUsd]));
  return comparisons.map((comparison) => {
    const { row } = comparison;
    const neighbours = [-DAY_MS, DAY_MS].flatMap(
      (step) => gaps.get(keyOf(row, utcDay(Date.parse(row.day) + step))) ?? [],
    );
    return { ...row, reasons: reasonsFor(comparison, neighbours) };
  });
}

function storedDays(db: Db, { from, to, providers }: BillQuery): Promise<StoredDay[]> {
  const { provider, account, report, day, lines, takenAt } = billDays;
  return db
    .select({ provider, account, report, day, lines, takenAt })
    .from(billDays)
    .where(
      and(from ? gte(day, from) : undefined, to ? lte(day, to) : undefined, providers && inArray(provider, providers)),
    )
    .orderBy(day, provider, account, report);
}

export async function readBill(db: Db, query: BillQuery): Promise<Bill> {
  // A day more at each end, so that a gap across midnight is explained alike in any period.
  const widened = (day: string | undefined, step: number): string | undefined => day && utcDay(Date.parse(day) + step);
  const period = { from: widened(query.from, -DAY_MS), to: widened(query.to, DAY_MS) };
  const inPeriod = (day: string): boolean => day >= (query.from ?? day) && day <= (query.to ?? day);
  const models = query.models?.map(billedName);
  const isAsked = (day: string, model: string | null): boolean =>
    inPeriod(day) && (models?.includes(model ?? NONE) ?? true);

  const covered = groupBy(await storedDays(db, { ...query, ...period }), ({ day, provider }) => `${day} ${provider}`);
  const usage = await readUsage(db, { ...period, tz: 'UTC', filters: {} }, ['day', 'model']);
  const observed = groupBy(usage.rows, ({ day, model }) => `${day} ${providerOf(model ?? '')}`);
  let book: PriceBook | undefined;
  const loadBook = async (): Promise<PriceBook> => (book ??= await bookOf(await readPricing(db)));

  const comparisons: Comparison[] = [];
  for (const [key, reports] of covered) {
    const accounts = [];
    for (const own of groupBy(reports, ({ account }) => account).values()) accounts.push(await billedOn(own, loadBook));
    comparisons.push(...compareDay(reports[0], accounts, observed.get(key) ?? []));
  }
  const rows = explain(comparisons)
    .filter(({ day, model }) => isAsked(day, model))
    .sort((a, b) => compareText(a.day, b.day) || largestFirst(a, b) || compareText(a.model, b.model));

  const days = [...covered.values()].map(([first]) => first).filter(({ day }) => inPeriod(day));
  const uncovered = [...observed]
    .flatMap(([key, group]) => (covered.has(key) ? [] : group))
    .filter(({ day, model }) => isAsked(day ?? '', billedName(model ?? '')));
  return {
    rows,
    totals: sumBill(rows),
    causes: causesOf(rows),
    coverage: [...groupBy(days, ({ provider }) => provider)].map(([provider, own]) => ({ provider, days: own.length })),
    uncoveredUsd: sumUsd(uncovered, ({ costUsd }) => costUsd),
  };
}
