// Prices one thread's comparisons, and lays them out for storage.
import type { cacheMisses, cacheSlots, coldStarts } from '@/db/schema';
import type { CacheLifetime } from '@/lib/core/cache/causes';
import type { PriceBook } from '@/lib/pricing/price-book';
import type { Request } from '../history';
import { allUnread, extraCost } from '../prompt-cost';
import { type SlotPlace, SlotSums, slotOf } from '../slots';
import type { Conversation } from '../turns';
import { type Comparison, compareRequests, LIFETIME_MS, tokensOf } from './compare';
import { longerWouldHit, replayCost } from './replay';

export interface CacheRows {
  cacheMisses: (typeof cacheMisses.$inferSelect)[];
  coldStarts: (typeof coldStarts.$inferSelect)[];
  cacheSlots: (typeof cacheSlots.$inferSelect)[];
}

type Sums = Omit<typeof cacheSlots.$inferSelect, keyof SlotPlace>;

const noSums = (lifetime: CacheLifetime | null, { purpose }: Request): Sums => ({
  purpose,
  lifetime,
  compared: 0,
  reusable: 0,
  misses: 0,
  missed: 0,
  extraNanoUsd: 0,
  unpriced: 0,
  reported: 0,
  replayed: 0,
  gapsWithinHour: 0,
  gapsOverHour: 0,
  shortNanoUsd: 0,
  longNanoUsd: 0,
  avoidedNanoUsd: 0,
});

function addReplay(sums: Sums, book: PriceBook, comparison: Comparison, sharedTokens: number): void {
  const short = replayCost(book, comparison, '5m', sharedTokens);
  const long = replayCost(book, comparison, '1h', sharedTokens);
  if (short === null || long === null) return;
  sums.replayed += 1;
  sums.shortNanoUsd += short;
  sums.longNanoUsd += long;
  const idleMs = comparison.idleMs ?? 0;
  if (idleMs > LIFETIME_MS['1h']) sums.gapsOverHour += 1;
  else if (idleMs > LIFETIME_MS['5m']) sums.gapsWithinHour += 1;
}

export function cacheRowsOf(conversation: Conversation, book: PriceBook): CacheRows {
  const rows: CacheRows = { cacheMisses: [], coldStarts: [], cacheSlots: [] };
  const slots = new SlotSums(noSums);
  let sharedTokens = 0;

  for (const comparison of compareRequests(conversation)) {
    const { request, lifetime, idleMs, reusable, miss, coldStart } = comparison;
    const sums = slots.of(request, lifetime);
    if (coldStart) {
      const unread = allUnread(request);
      const extraNanoUsd = extraCost(book, request, unread);
      rows.coldStarts.push({ ...slotOf(request), cause: coldStart, tokens: tokensOf(unread), extraNanoUsd });
    }
    // What a thread can still read after its own entries expired is there thanks to others.
    if (miss?.cause === 'idle-expired') sharedTokens = request.cacheRead ?? 0;
    if (lifetime) addReplay(sums, book, comparison, sharedTokens);
    sums.compared += Number(reusable > 0);
    sums.reusable += reusable;
    if (!miss) continue;

    const { cause, reported, detail } = miss;
    const [tokens, extraNanoUsd] = [tokensOf(miss), extraCost(book, request, miss)];
    rows.cacheMisses.push({
      ...slotOf(request),
      at: request.at,
      request: request.id,
      purpose: request.purpose,
      idleMs,
      cause,
      reported,
      detail,
      tokens,
      extraNanoUsd,
    });
    sums.misses += 1;
    sums.missed += tokens;
    sums.extraNanoUsd += extraNanoUsd ?? 0;
    sums.unpriced += Number(extraNanoUsd === null);
    sums.reported += Number(reported);
    // The longer lifetime prevents some misses, and the shorter one makes each cheaper to write.
    if (lifetime === '5m' && longerWouldHit(comparison)) sums.avoidedNanoUsd += extraNanoUsd ?? 0;
    if (lifetime === '1h')
      sums.avoidedNanoUsd += (extraNanoUsd ?? 0) - (extraCost(book, { ...request, cacheWrite1h: 0 }, miss) ?? 0);
  }
  return { ...rows, cacheSlots: slots.rows };
}
