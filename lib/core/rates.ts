/** US dollars per million tokens. */
export interface TokenRates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
}

interface Scope {
  /** A model id, or the start of one followed by `*`. */
  model: string;
  /** The first UTC day it applies to. Without one it covers all history. */
  from?: string;
}

export type OwnRate = Scope & TokenRates;
export type Discount = Scope & { percent: number };

/** What the user set on top of the list prices. */
export interface OwnPrices {
  rates: OwnRate[];
  discounts: Discount[];
}

export type RateSource = 'own' | 'bundled' | 'genai-prices';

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
