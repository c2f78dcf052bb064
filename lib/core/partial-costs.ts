import type { Breakdown, CarryMeasures, CostedCompaction, MissMeasures, Spend } from './answers';
import { formatMoney } from './format';

/** An amount that leaves out unpriced parts is only a floor. */
export function formatPartlyPriced(usd: number, unpriced: number, all: number): string {
  if (unpriced === 0) return formatMoney(usd);
  return unpriced === all ? 'Unpriced' : `${formatMoney(usd)}+`;
}

/** The cost, or the given part of it, marked where it leaves out unpriced requests. */
export function formatSpend({ costUsd, unpricedRequests, requests }: Spend, usd = costUsd): string {
  return formatPartlyPriced(usd, unpricedRequests, requests);
}

export function formatExtraCost(misses: Pick<MissMeasures, 'extraCostUsd' | 'unpricedRequests' | 'requests'>): string {
  return formatPartlyPriced(misses.extraCostUsd, misses.unpricedRequests, misses.requests);
}

export function formatCarryCost({ costUsd, unpricedTokens, carriedTokens }: CarryMeasures): string {
  return formatPartlyPriced(costUsd, unpricedTokens, carriedTokens);
}

/** Of whole prompts, or of the given part of them. */
export function formatPromptCost(breakdown: Breakdown, usd = breakdown.costUsd): string {
  return formatPartlyPriced(usd, breakdown.unpricedTurns, breakdown.turns);
}

export function formatCompactionCost({ costUsd, summaryCostUsd }: CostedCompaction): string {
  if (costUsd === null) return 'Unknown';
  return `${formatMoney(costUsd)}${summaryCostUsd === null ? '+' : ''}`;
}
