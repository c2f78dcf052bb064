// What a turn's prompt would have cost with the other cache lifetime, given the pause that really came before it.
import type { CacheLifetime } from '@/lib/core/cache/causes';
import type { PriceBook } from '@/lib/pricing/price-book';
import { promptCost } from '../prompt-cost';
import { type Comparison, LIFETIME_MS } from './compare';

/** Whether the turn missed only because its pause outlasted the lifetime, and the longer one would have held. */
export function longerWouldHit({ miss, idleMs }: Comparison): boolean {
  return miss?.cause === 'idle-expired' && !miss.changed && (idleMs ?? 0) <= LIFETIME_MS['1h'];
}

/** `sharedTokens` is the start of the prompt that other threads keep warm, which no pause of this one loses. */
export function replayCost(
  book: PriceBook,
  comparison: Comparison,
  lifetime: CacheLifetime,
  sharedTokens: number,
): number | null {
  const { request, idleMs, miss } = comparison;
  if (lifetime === comparison.lifetime) return promptCost(book, request, request);

  const read = request.cacheRead ?? 0;
  const lost = lifetime === '5m' && (idleMs ?? 0) > LIFETIME_MS['5m'] && !miss ? Math.max(read - sharedTokens, 0) : 0;
  const kept = lifetime === '1h' && longerWouldHit(comparison) ? (miss?.written ?? 0) : 0;
  const keptUncached = lifetime === '1h' && longerWouldHit(comparison) ? (miss?.uncached ?? 0) : 0;
  const cacheWrite = (request.cacheWrite ?? 0) + lost - kept;
  const cacheWrite1h = lifetime === '1h' ? cacheWrite : 0;
  return promptCost(book, request, {
    input: request.input - keptUncached,
    cacheRead: read - lost + kept + keptUncached,
    cacheWrite,
    cacheWrite1h,
  });
}
