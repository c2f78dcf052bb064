// The part of an import that needs no database.
import type { BillImport } from '@/lib/core/answers';
import { type BillExport, nanoUsdIn, PLAN_TIER, tokensIn } from '@/lib/core/billing/lines';
import { groupBy } from '@/lib/core/collections';
import { piecesOf } from './merge';

export interface PreparedExport extends Omit<BillExport, 'rows'> {
  /** Each day's `Exported` as JSON, which crosses threads at once and is then parsed a day at a time. */
  days: Map<string, string>;
  totals: Pick<BillImport, 'lines' | 'costUsd' | 'tokens'>;
}

export function prepareExport({ rows, ...about }: BillExport): PreparedExport {
  const days = new Map([...groupBy(rows, ({ day }) => day)].map(([day, own]) => [day, JSON.stringify(piecesOf(own))]));
  const lines = rows.map(({ line }) => line);
  const charged = lines.filter(({ tier }) => tier !== PLAN_TIER);
  const costUsd = lines.some(({ nanoUsd }) => nanoUsd !== null) ? nanoUsdIn(charged) / 1e9 : null;
  return { ...about, days, totals: { lines: lines.length, costUsd, tokens: tokensIn(lines) } };
}
