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
