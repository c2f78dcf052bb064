import type { BillRow, Measures } from '@/lib/core/answers';
import { nanoUsdIn, tokensIn } from '@/lib/core/billing/lines';
import type { GapReason } from '@/lib/core/billing/reasons';
import { agrees } from '@/lib/core/billing/sums';
import { sumOf } from '@/lib/core/collections';
import type { Billed } from './billed';

/** Token counts within this share of each other are taken to be of the same requests. */
const SAME_TOKENS = 0.01;
/** Two different sets of requests also differ in their mix of token kinds, so their price per token may stray. */
const SAME_PRICE = 0.25;
/** Of a gap, what the neighbouring day may leave uncancelled. */
const CANCELLED = 0.05;

/** One provider's day and model, from both sides. */
export interface Comparison {
  row: BillRow;
  /** One entry per account. */
  billed: Billed[];
  observed: Measures[];
  open: boolean;
  /** Part of the day's amount names no model. */
  lumped: boolean;
}

const near = (a: number, b: number, share: number): boolean => Math.abs(a - b) <= share * Math.max(a, b);

function hasTwins(billed: Billed[]): boolean {
  const figures = billed.filter(({ nanoUsd }) => nanoUsd).map(({ nanoUsd }) => nanoUsd);
  return new Set(figures).size < figures.length;
}

function fromTokens({ row, billed, observed }: Comparison, gap: number): GapReason[] {
  const volume: GapReason = gap > 0 ? 'unobserved' : 'paid-otherwise';
  if (billed.some(({ usage }) => !usage)) return row.billedUsd && row.observedUsd ? [volume, 'rates'] : [volume];

  const usage = billed.flatMap((account) => account.usage ?? []);
  const [tokens, seen] = [tokensIn(usage), row.observedTokens];
  const reasons: GapReason[] = [];
  const priority = row.provider === 'anthropic' && !row.estimatedUsd && usage.some(({ tier }) => tier === 'priority');
  if (gap < 0 && priority) reasons.push('priority-tier');
  if (near(tokens, seen, SAME_TOKENS)) {
    // Output is few of the tokens and much of the cost.
    const [output, seenOutput] = [row.outputTokens ?? 0, sumOf(observed, (part) => part.outputTokens)];
    if (gap < 0 || output <= seenOutput || near(output, seenOutput, SAME_TOKENS)) return [...reasons, 'rates'];
    return [observed.some((part) => part.lowerBoundRequests > 0) ? 'output-cut-short' : 'unobserved'];
  }

  if (tokens < seen) reasons.push('paid-otherwise');
  else {
    const claudeCode = billed.flatMap((account) => account.claudeCode ?? []);
    const known = billed.every((account) => account.claudeCode) && (nanoUsdIn(claudeCode) > 0 || seen === 0);
    const outside = known ? Math.min(tokens - tokensIn(claudeCode), tokens - seen) : 0;
    const shares: [GapReason, number][] = [
      ['other-api-use', outside],
      ['unobserved', tokens - seen - outside],
    ];
    const large = shares.filter(([, share]) => share > (SAME_TOKENS * tokens) / 2).sort(([, a], [, b]) => b - a);
    reasons.push(...large.map(([reason]) => reason));
  }
  if (!tokens || !seen) return reasons;
  // More tokens for less money, or fewer for more, is the price's doing.
  if (tokens > seen !== gap > 0) return ['rates', ...reasons];
  return near((row.billedUsd ?? 0) / tokens, row.observedUsd / seen, SAME_PRICE) ? reasons : [...reasons, 'rates'];
}

/** `neighbours` are the gaps of the same model on the days before and after. */
export function reasonsFor(comparison: Comparison, neighbours: number[]): GapReason[] {
  const { row, billed, open, lumped } = comparison;
  if (hasTwins(billed) && !agrees(row.billedUsd ?? 0, row.observedUsd)) return ['twin-accounts'];
  if (row.unpricedRequests + row.unpricedTokens > 0) return ['unpriced'];
  const gap = row.gapUsd ?? 0;
  if (agrees(row.billedUsd ?? 0, row.observedUsd)) return [];
  if (row.provider === 'cursor') return ['not-observable'];
  if (billed.some(({ fee }) => fee)) return ['fee'];
  if (lumped && (row.model === null || gap < 0)) return ['not-itemised'];

  const reasons = fromTokens(comparison, gap);
  if (open && gap < 0) return ['day-open', ...reasons];
  const cancelled = neighbours.some((other) => Math.abs(other + gap) <= CANCELLED * Math.abs(gap));
  return cancelled ? ['midnight', ...reasons] : reasons;
}
