import type { BillMeasures, BillRow } from '@/lib/core/answers';
import { billedPrompt, formatGap, sumBill } from '@/lib/core/billing/sums';
import { bucketAt } from '@/lib/core/calendar';
import { groupBy } from '@/lib/core/collections';
import { formatCompact, formatMoney, formatPercent } from '@/lib/core/format';
import { linkHere } from '../_lib/links';
import { orUnknown } from '../_lib/measures';
import type { Series } from '../_lib/metrics';
import { periodChanges, unitFor } from '../_lib/periods';
import { buildSeries, type Reading } from '../_lib/series';
import type { View } from '../_lib/view';

const NO_BILL = { value: null, text: 'No billed figures' };
const NO_TOKENS = { value: null, text: 'Unknown', note: 'needs a usage report' };

export function readBilled({ billedUsd, estimatedUsd, unpricedTokens }: BillMeasures): Reading {
  if (billedUsd === null) return { value: null, text: 'Unpriced' };
  const text = `${estimatedUsd ? '~' : ''}${formatMoney(billedUsd)}${unpricedTokens ? '+' : ''}`;
  return {
    value: billedUsd,
    text,
    note: estimatedUsd ? `${formatMoney(estimatedUsd)} estimated from tokens` : undefined,
  };
}

function readTokens(measures: BillMeasures): Reading {
  if (measures.outputTokens === null) return NO_TOKENS;
  const value = billedPrompt(measures) + measures.outputTokens;
  return { value, text: formatCompact(value), note: `${formatCompact(measures.outputTokens)} of them output` };
}

function readHitRate(measures: BillMeasures): Reading {
  const { cacheHitRate: value } = measures;
  if (value === null) return NO_TOKENS;
  return { value, text: formatPercent(value), note: `of ${formatCompact(billedPrompt(measures))} prompt tokens` };
}

function readIncluded({ includedUsd }: BillMeasures): Reading {
  return { value: includedUsd, text: formatMoney(includedUsd), note: 'not billed' };
}

export const BILL_METRICS = {
  cost: { label: 'Billed cost', scale: 'money', read: readBilled },
  tokens: { label: 'Billed tokens', scale: 'count', read: readTokens },
  cache: { label: 'Billed cache hit rate', scale: 'rate', read: readHitRate },
  included: { label: 'Included in a plan', scale: 'money', read: readIncluded },
} as const;
export type BillMetric = keyof typeof BILL_METRICS;

export const textOfGap = ({ gapUsd }: BillMeasures): string => orUnknown(gapUsd, formatGap);

/** Null for a period so short that it would be charted by the hour, which a bill does not have. */
export function billSeries(view: View, rows: BillRow[], metric: BillMetric, compared: boolean): Series | null {
  const unit = unitFor(view.span);
  if (unit === 'hour') return null;
  const { label, scale, read } = BILL_METRICS[metric];
  const labels = new Map(
    [...new Set(rows.map(({ day }) => day))].map((day) => [day, bucketAt(Date.parse(day), unit, 'UTC').label]),
  );
  const sums = new Map(
    [...groupBy(rows, ({ day }) => labels.get(day) ?? '')].map(([bucket, own]) => [bucket, sumBill(own)]),
  );
  const pointsOf = (reading: (measures: BillMeasures) => Reading): Series['points'] =>
    buildSeries(view, {
      current: new Map([...sums].map(([bucket, sum]) => [bucket, reading(sum)])),
      previous: null,
      idle: NO_BILL,
    });
  if (!compared || metric !== 'cost') return { label, scale, unit, points: pointsOf(read) };

  const observed = pointsOf((sum) => ({
    value: sum.observedUsd,
    text: formatMoney(sum.observedUsd),
    note: `gap ${textOfGap(sum)}`,
  }));
  const points = pointsOf(read).map((point, index) => {
    const { value = null, text = '', note } = observed[index] ?? {};
    return { ...point, previous: value === null ? null : { title: 'Observed', value, text, note } };
  });
  return { label, scale, unit, backdrop: 'Observed', points };
}

export const linkToDay = (view: View, day: string): string => linkHere(view, periodChanges({ from: day, to: day }));
