import { calcPrice, type ModelPrice, type PriceCalculation, type PriceOptions } from '@pydantic/genai-prices';
import type { RateSource, TokenRates } from '@/lib/core/rates';
import { BUNDLED, claudeModelOf } from './bundled-rates';

/** A model's prices at one time. A long prompt moves the whole request to a dearer step. */
export interface Tariff {
  source: RateSource;
  /** The dearest first. The last applies to any prompt. */
  steps: { promptOver: number; rates: TokenRates }[];
  usdPerWebSearch: number;
}

const BEDROCK_ID = /(^|[./])anthropic\.claude/;
const BEDROCK_GLOBAL_ID = /(^|\/)global\./;
const BEDROCK_REGIONAL_FACTOR = 1.1;

function lookUp(model: string, options: PriceOptions = {}): PriceCalculation | null {
  if (BEDROCK_ID.test(model)) return calcPrice({}, model, { ...options, providerId: 'aws' });
  return calcPrice({}, model, options) ?? calcPrice({}, claudeModelOf(model) ?? model, options);
}

function ratesAt(prices: ModelPrice, prompt: number, isClaude: boolean): TokenRates {
  const rate = (key: string): number | undefined => {
    const price = prices[key];
    if (typeof price !== 'object') return price;
    return price.tiers.findLast((tier) => prompt > tier.start)?.price ?? price.base;
  };
  const input = rate('input_mtok') ?? 0;
  const cacheWrite = rate('cache_write_mtok') ?? input;
  return {
    input,
    output: rate('output_mtok') ?? 0,
    cacheRead: rate('cache_read_mtok') ?? input,
    cacheWrite,
    cacheWrite1h: rate('cache_write_1h_mtok') ?? (isClaude ? input * 2 : cacheWrite),
  };
}

export function scaleRates(rates: TokenRates, factor: number): TokenRates {
  // Rounded to whole picodollars per token, which also removes binary noise.
  const scaled = Object.entries(rates).map(([kind, rate]) => [kind, Math.round(rate * factor * 1e6) / 1e6]);
  return Object.fromEntries(scaled) as TokenRates;
}

export function flatTariff(source: RateSource, rates: TokenRates): Tariff {
  return { source, steps: [{ promptOver: -1, rates }], usdPerWebSearch: BUNDLED.usdPerWebSearch };
}

export function listTariff(model: string, at: number, tier: string | null): Tariff | null {
  const priceContext = tier === null ? undefined : { [tier === 'batch' ? 'processing' : 'service_tier']: tier };
  const found = lookUp(model, { timestamp: new Date(at), priceContext });
  if (found) {
    const prices = found.model_price;
    const thresholds = Object.values(prices).flatMap((price) =>
      typeof price === 'object' ? price.tiers.map(({ start }) => start) : [],
    );
    const steps = [...new Set([-1, ...thresholds])]
      .sort((a, b) => b - a)
      .map((promptOver) => ({ promptOver, rates: ratesAt(prices, promptOver + 1, model.includes('claude')) }));
    const perThousand = prices.web_searches_kcount;
    const usdPerWebSearch = typeof perThousand === 'number' ? perThousand / 1000 : BUNDLED.usdPerWebSearch;
    return { source: 'genai-prices', steps, usdPerWebSearch };
  }

  const rates = BUNDLED.models.get(claudeModelOf(model) ?? '');
  if (!rates) return null;
  const regional = BEDROCK_ID.test(model) && !BEDROCK_GLOBAL_ID.test(model);
  const factor = (regional ? BEDROCK_REGIONAL_FACTOR : 1) * (tier === 'batch' ? BUNDLED.batchFactor : 1);
  return flatTariff('bundled', scaleRates(rates, factor));
}

/** Whether the model has off-peak prices. All others change only from one UTC day to the next. */
export function variesWithinDay(model: string): boolean {
  const prices = lookUp(model)?.model.prices;
  return Array.isArray(prices) && prices.some(({ constraint }) => constraint?.type === 'time_of_date');
}

const limits = new Map<string, number | undefined>();

/** The longest prompt that the provider's API accepts, unless a thread with this peak may have had a smaller window. */
export function modelLimit(model: string, peakTokens: number): number | undefined {
  const claudeModel = claudeModelOf(model) ?? '';
  if (peakTokens <= (BUNDLED.smallerWindows.get(claudeModel) ?? -1)) return undefined;
  if (!limits.has(model)) limits.set(model, lookUp(model)?.model.context_window);
  return limits.get(model) ?? (BUNDLED.models.has(claudeModel) ? BUNDLED.modelLimitTokens : undefined);
}
