import { groupBy, sumOf } from '@/lib/core/collections';
import { CHARS_PER_TOKEN } from '@/lib/core/context/token-estimate';
import type { Loadouts } from './loadouts';
import type { SessionDigest } from './session-digest';

export interface Rent {
  usd: number;
  /** The requests that carried it, and its tokens in all of them together. */
  requests: number;
  tokens: number;
}

/** By component key. */
export function rentOfListed(sessions: SessionDigest[], loadouts: Loadouts): Map<string, Rent> {
  const rents = new Map<string, Rent>();
  const carriers = sessions.flatMap((session) => session.carriers);
  for (const [loadout, alike] of groupBy(carriers, (carrier) => loadouts.of(carrier))) {
    const totalOf = (part: 'requests' | 'usdPerToken'): number[] =>
      alike[0].listings.map((_, nth) => sumOf(alike, (carrier) => carrier[part][nth] ?? 0));
    const [requests, usdPerToken] = [totalOf('requests'), totalOf('usdPerToken')];
    for (const [key, { steps }] of loadout) {
      const rent = rents.get(key) ?? { usd: 0, requests: 0, tokens: 0 };
      rents.set(key, rent);
      rent.requests += requests[steps[0]?.[0] ?? 0] ?? 0;
      for (const [nth, chars] of steps) {
        rent.tokens += (chars / CHARS_PER_TOKEN) * (requests[nth] ?? 0);
        rent.usd += (chars / CHARS_PER_TOKEN) * (usdPerToken[nth] ?? 0);
      }
    }
  }
  return rents;
}
