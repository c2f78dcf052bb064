import type { z } from 'zod';
import type { ownPricesSchema, tokenRatesSchema } from './own-prices';

/** US dollars per million tokens. */
export type TokenRates = z.infer<typeof tokenRatesSchema>;

/** What the user set on top of the list prices. */
export type OwnPrices = z.infer<typeof ownPricesSchema>;

export const RATE_SOURCES = ['own', 'bundled', 'genai-prices'] as const;
export type RateSource = (typeof RATE_SOURCES)[number];

/** Cache rates that are not given follow Anthropic's usual shares of the input rate. */
export function withCacheRates(given: Pick<TokenRates, 'input' | 'output'> & Partial<TokenRates>): TokenRates {
  const ofInput = (share: number): number => Number((given.input * share).toFixed(6));
  return {
    input: given.input,
    output: given.output,
    cacheRead: given.cacheRead ?? ofInput(0.1),
    cacheWrite: given.cacheWrite ?? ofInput(1.25),
    cacheWrite1h: given.cacheWrite1h ?? ofInput(2),
  };
}
