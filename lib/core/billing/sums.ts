import type { BillImport, BillMeasures, BillRow } from '../answers';
import { groupBy, sumOf } from '../collections';
import { countOf, formatMoney, shareOf } from '../format';
import { PROVIDER_NAMES, REPORT_NAMES } from './lines';
import type { GapReason } from './reasons';

export const BILL_DIMENSIONS = ['day', 'provider', 'model'] as const;
export type BillDimension = (typeof BILL_DIMENSIONS)[number];
export type BillGroup = Partial<Pick<BillRow, BillDimension>> & BillMeasures;

/** Exports round each line to cents, so a small difference means nothing. */
export function agrees(billedUsd: number, observedUsd: number): boolean {
  return Math.abs(billedUsd - observedUsd) <= Math.max(0.01, Math.abs(billedUsd) / 100);
}

/** Adds whole nanodollars, so that no binary noise builds up. */
export function sumUsd<Row>(rows: Row[], usdOf: (row: Row) => number | null): number {
  return sumOf(rows, (row) => Math.round((usdOf(row) ?? 0) * 1e9)) / 1e9;
}

export function billedPrompt({ inputTokens, cacheReadTokens, cacheWriteTokens }: BillMeasures): number {
  return (inputTokens ?? 0) + (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
}

export function causesOf(rows: BillMeasures[]): { reason: GapReason | null; rows: number; gapUsd: number }[] {
  return [...groupBy(rows, ({ reasons }) => reasons[0] ?? null)]
    .map(([reason, group]) => ({ reason, rows: group.length, gapUsd: sumUsd(group, ({ gapUsd }) => gapUsd) }))
    .sort((a, b) => Math.abs(b.gapUsd) - Math.abs(a.gapUsd));
}

type Summed = Exclude<keyof BillMeasures, 'reasons' | 'cacheHitRate'>;

export function sumBill(rows: BillMeasures[]): BillMeasures {
  const usd = (name: Summed): number => sumUsd(rows, (row) => row[name]);
  const count = (name: Summed): number => sumOf(rows, (row) => row[name] ?? 0);
  const ifKnown = (name: Summed, sum: (name: Summed) => number): number | null =>
    rows.some((row) => row[name] !== null) ? sum(name) : null;
  return {
    billedUsd: ifKnown('billedUsd', usd),
    observedUsd: usd('observedUsd'),
    gapUsd: ifKnown('gapUsd', usd),
    estimatedUsd: usd('estimatedUsd'),
    includedUsd: usd('includedUsd'),
    claudeCodeUsd: ifKnown('claudeCodeUsd', usd),
    inputTokens: ifKnown('inputTokens', count),
    cacheReadTokens: ifKnown('cacheReadTokens', count),
    cacheWriteTokens: ifKnown('cacheWriteTokens', count),
    outputTokens: ifKnown('outputTokens', count),
    cacheHitRate: shareOf(count('cacheReadTokens'), sumOf(rows, billedPrompt)),
    observedTokens: count('observedTokens'),
    observedRequests: count('observedRequests'),
    unpricedRequests: count('unpricedRequests'),
    unpricedTokens: count('unpricedTokens'),
    reasons: causesOf(rows).flatMap(({ reason }) => reason ?? []),
  };
}

export const largestFirst = (a: BillMeasures, b: BillMeasures): number =>
  Math.max(b.billedUsd ?? 0, b.observedUsd) - Math.max(a.billedUsd ?? 0, a.observedUsd);

/** The rows summed over the dimensions that are not named: in time order if `day` is, otherwise costliest first. */
export function groupBill(rows: BillRow[], by: readonly BillDimension[]): BillGroup[] {
  if (BILL_DIMENSIONS.every((name) => by.includes(name))) return rows;
  const groups = [...groupBy(rows, (row) => by.map((name) => row[name]).join('\n')).values()].map((group) => ({
    ...Object.fromEntries(by.map((name) => [name, group[0][name]])),
    ...sumBill(group),
  }));
  return by.includes('day') ? groups : groups.sort(largestFirst);
}

export function formatGap(usd: number): string {
  return usd > 0 ? `+${formatMoney(usd)}` : formatMoney(usd);
}

export function describeImport(held: BillImport): string {
  const { provider, report, account, lines, from, to, costUsd, tokens, changedDays, disputedDays } = held;
  const totals = [costUsd !== null && formatMoney(costUsd), report !== 'cost' && countOf(tokens, 'token')];
  const effect =
    changedDays > 0 ? `It changed ${countOf(changedDays, 'day')}` : 'Nothing in it goes beyond what is stored';
  const dispute =
    disputedDays > 0
      ? ` It differs from an earlier export on ${countOf(disputedDays, 'day')}, where the larger figures count. ` +
        'For a revision, import it with --replace. Another organisation needs an account of its own (--account).'
      : '';
  return (
    `${PROVIDER_NAMES[provider]} ${REPORT_NAMES[report]} export, ${from} to ${to}: ` +
    `${[countOf(lines, 'line'), ...totals.filter(Boolean)].join(', ')}. ${effect} in the account "${account}".${dispute}`
  );
}
