import type { MetricComparison } from '../answers';
import { formatCount, formatMoney, formatPercent } from '../format';

/** What sessions are compared on. Lower is better in each. */
export const METRICS = ['cost-per-prompt', 'tool-failure-rate', 'retries', 'compactions'] as const;
export type Metric = (typeof METRICS)[number];

export const METRIC_NAMES: Record<Metric, string> = {
  'cost-per-prompt': 'cost per prompt',
  'tool-failure-rate': 'tool failure rate',
  retries: 'retries per session',
  compactions: 'compactions per session',
};

export function formatMetric(metric: Metric, value: number): string {
  if (metric === 'cost-per-prompt') return formatMoney(value);
  return metric === 'tool-failure-rate' ? formatPercent(value) : value.toFixed(2);
}

/** A change in a metric, as a share of what it was. */
export function formatShift(share: number): string {
  const percent = Math.round(Math.abs(share) * 100);
  return `${percent === 0 ? '' : share < 0 ? '−' : '+'}${formatCount(percent)}%`;
}

export function formatInterval(interval: MetricComparison['interval']): string {
  return interval ? interval.map(formatShift).join(' to ') : 'too little data';
}
