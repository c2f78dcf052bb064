// From an account's reports of one day to what it was billed per model. The reports restate each other, so money
// comes from one of them and tokens from one of them.

import type { billDays } from '@/db/schema';
import { type BillLine, type BillReport, nanoUsdIn, PLAN_TIER, tokensIn } from '@/lib/core/billing/lines';
import { billedName, lineName } from '@/lib/core/billing/names';
import { groupBy, sumOf } from '@/lib/core/collections';
import { DAY_MS, HOUR_MS } from '@/lib/core/durations';
import type { Fact } from '@/lib/core/facts';
import type { PriceBook } from '@/lib/pricing/price-book';

/** Anthropic's reports trail by up to an hour. */
const CLOSING_MS = DAY_MS + HOUR_MS;
const LONG_PROMPT_TOKENS = 200_001;

export type StoredDay = Pick<
  typeof billDays.$inferSelect,
  'provider' | 'account' | 'report' | 'day' | 'lines' | 'takenAt'
>;

export interface Billed {
  model: string | null;
  fee: boolean;
  /** Null when nothing of it could be priced. */
  nanoUsd: number | null;
  estimatedNanoUsd: number;
  includedNanoUsd: number;
  unpricedTokens: number;
  /** Null without a report that has tokens. */
  usage: BillLine[] | null;
  claudeCode: BillLine[] | null;
}

export interface AccountDay {
  open: boolean;
  models: Billed[];
}

function estimate(book: PriceBook, day: string, line: BillLine): number | null {
  if (line.model === null) return null;
  // A day's sum is not one prompt: only the report's own word moves it to the long-context rate.
  const request = { ...line, at: Date.parse(day), prompt: line.longContext ? LONG_PROMPT_TOKENS : 0 };
  const priceAs = (model: string): number | null =>
    book.cost({ ...request, model } as Partial<Fact<'requests'>> as Fact<'requests'>).costNanoUsd;
  return priceAs(line.model) ?? priceAs(billedName(line.model));
}

const isCharged = ({ tier }: BillLine): boolean => tier !== PLAN_TIER;

/** `loadBook` is called only if there are tokens to price. */
export async function billedOn(
  reports: [StoredDay, ...StoredDay[]],
  loadBook: () => Promise<PriceBook>,
): Promise<AccountDay> {
  const [{ day }] = reports;
  const find = (name: BillReport): StoredDay | undefined => reports.find(({ report }) => report === name);
  const [cost, usage, claudeCode] = [find('cost'), find('usage'), find('claude-code')];
  const money = [cost, usage].find((report) => report?.lines.length) ?? cost ?? usage ?? reports[0];
  const tokens = usage ?? (money === cost ? undefined : claudeCode);
  const toPrice = money.lines.some((line) => line.nanoUsd === null && isCharged(line));
  const book = toPrice ? await loadBook() : undefined;

  const named = groupBy(
    reports.flatMap((report) => report.lines.map((line) => ({ report, line }))),
    ({ line }) => lineName(line),
  );
  const models = [...named].map(([model, entries]): Billed => {
    const linesOf = (source?: StoredDay): BillLine[] =>
      entries.filter(({ report }) => report === source).map(({ line }) => line);
    const charged = linesOf(money).filter(isCharged);
    const amounts = charged.map((line) => ({
      line,
      nanoUsd: line.nanoUsd ?? (book ? estimate(book, day, line) : null),
    }));
    const unpriced = amounts.filter(({ nanoUsd }) => nanoUsd === null).map(({ line }) => line);
    const nanoUsd = sumOf(amounts, (amount) => amount.nanoUsd ?? 0);
    return {
      model,
      fee: entries.some(({ line }) => line.fee),
      nanoUsd: nanoUsd === 0 && tokensIn(unpriced) > 0 ? null : nanoUsd,
      estimatedNanoUsd: money === claudeCode ? nanoUsd : nanoUsd - nanoUsdIn(charged),
      includedNanoUsd: nanoUsdIn(entries.map(({ line }) => line).filter((line) => !isCharged(line))),
      unpricedTokens: tokensIn(unpriced),
      usage: tokens ? linesOf(tokens).filter((line) => tokens === usage || isCharged(line)) : null,
      claudeCode: claudeCode ? linesOf(claudeCode).filter(isCharged) : null,
    };
  });
  return { open: money.takenAt < Date.parse(day) + CLOSING_MS, models };
}
