import type { Measures } from '@/lib/core/answers';
import { countOf, known } from '@/lib/core/format';
import { formatPartlyPriced } from '@/lib/core/partial-costs';

export type Priced = Pick<Measures, 'requests' | 'unpricedRequests'>;

export function isUnpriced({ requests, unpricedRequests }: Priced): boolean {
  return requests > 0 && unpricedRequests === requests;
}

export function orUnknown(value: number | null, format: (value: number) => string): string {
  return known(value, format, 'Unknown');
}

export function formatCost(usd: number, priced: Priced): string {
  return formatPartlyPriced(usd, priced.unpricedRequests, priced.requests);
}

export function knownCost(measures: Measures): number | null {
  return isUnpriced(measures) ? null : measures.costUsd;
}

export function promptTokens(measures: Measures): number {
  return measures.inputTokens + measures.cacheReadTokens + measures.cacheWriteTokens;
}

export function cacheSample({ requests, cacheUnknownRequests }: Measures): string {
  return `over ${countOf(requests - cacheUnknownRequests, 'request')}`;
}
