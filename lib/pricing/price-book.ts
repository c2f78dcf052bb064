import { SLOT_MS } from '@/lib/core/calendar';
import { DAY_MS } from '@/lib/core/durations';
import type { Fact } from '@/lib/core/facts';
import { utcDay } from '@/lib/core/instants';
import { MOST_NAME_CHARS } from '@/lib/core/limits';
import type { OwnPrices } from '@/lib/core/rates';
import { BUNDLED, claudeModelOf, namesModel } from './bundled-rates';
import { flatTariff, listTariff, scaleRates, type Tariff, variesWithinDay } from './list-prices';

/** A gap of more fees than one request can incur has some other cause. */
const MOST_IMPLIED_SEARCHES = 100;

type Request = Fact<'requests'>;
type Terms = Pick<Request, 'model' | 'at' | 'speed' | 'tier' | 'region'>;

export interface Cost {
  costNanoUsd: number | null;
  savedNanoUsd: number | null;
  /** Without the user's own rates and discounts, as clients report it. */
  listNanoUsd: number | null;
}

/** The entry that names the model most exactly and, among those, started last. */
function applicable<Entry extends { model: string; from?: string }>(entries: Entry[], terms: Terms): Entry | undefined {
  const day = utcDay(terms.at);
  const exactness = ({ model }: Entry): number =>
    model === terms.model ? 2 * MOST_NAME_CHARS + 1 : model.endsWith('*') ? model.length : 2 * MOST_NAME_CHARS;
  return entries
    .filter(({ model }) => namesModel(model, terms.model))
    .filter(({ from = '' }) => from <= day)
    .sort((a, b) => exactness(b) - exactness(a) || (b.from ?? '').localeCompare(a.from ?? ''))[0];
}

/** List prices with the user's own on top. Each tariff is resolved once per model and day. */
export class PriceBook {
  readonly #own: OwnPrices;
  readonly #list: PriceBook;
  readonly #tariffs = new Map<string, Tariff | null>();
  readonly #periods = new Map<string, number>();

  constructor(own: OwnPrices) {
    this.#own = own;
    this.#list = own.rates.length + own.discounts.length > 0 ? new PriceBook({ rates: [], discounts: [] }) : this;
  }

  tariff(terms: Terms): Tariff | null {
    const { model, at, speed, tier, region } = terms;
    let period = this.#periods.get(model);
    if (period === undefined) {
      period = variesWithinDay(model) ? SLOT_MS : DAY_MS;
      this.#periods.set(model, period);
    }
    const key = `${model}\0${Math.floor(at / period)}\0${speed}\0${tier}\0${region}`;
    let tariff = this.#tariffs.get(key);
    if (tariff === undefined) {
      tariff = this.#resolve(terms);
      this.#tariffs.set(key, tariff);
    }
    return tariff;
  }

  #resolve(terms: Terms): Tariff | null {
    const own = applicable(this.#own.rates, terms);
    const { model: _model, from: _from, ...ownRates } = own ?? {};
    const base = own ? flatTariff('own', ownRates as typeof own) : listTariff(terms.model, terms.at, terms.tier);
    if (!base) return null;

    const fast = terms.speed === 'fast' ? BUNDLED.fastFactors.get(claudeModelOf(terms.model) ?? '') : undefined;
    const paidShare = 1 - (applicable(this.#own.discounts, terms)?.percent ?? 0) / 100;
    const factor = (fast ?? 1) * (BUNDLED.regionFactors.get(terms.region ?? '') ?? 1) * paidShare;
    return {
      source: base.source,
      steps: base.steps.map(({ promptOver, rates }) => ({ promptOver, rates: scaleRates(rates, factor) })),
      usdPerWebSearch: base.usdPerWebSearch * paidShare,
    };
  }

  cost(request: Request): Cost {
    const webSearches = request.webSearches ?? this.#list.#searchesImpliedBy(request);
    const own = this.#price(request, webSearches);
    const list = this.#list === this ? own : this.#list.#price(request, webSearches);
    return { costNanoUsd: own?.cost ?? null, savedNanoUsd: own?.saved ?? null, listNanoUsd: list?.cost ?? null };
  }

  /** The whole number of fees by which the client's own figure exceeds the cost of the tokens. */
  #searchesImpliedBy(request: Request): number {
    const beyondTokens = (request.reportedNanoUsd ?? 0) - (this.#price(request, 0)?.cost ?? Number.POSITIVE_INFINITY);
    const fee = (this.tariff(request)?.usdPerWebSearch ?? 0) * 1e9;
    const searches = Math.round(beyondTokens / fee);
    return searches > 0 && searches <= MOST_IMPLIED_SEARCHES ? searches : 0;
  }

  /** The one place where tokens become money. A dollar per million tokens is a thousand nanodollars per token. */
  #price(request: Request, webSearches: number): { cost: number; saved: number } | undefined {
    const tariff = this.tariff(request);
    const rates = tariff?.steps.find(({ promptOver }) => request.prompt > promptOver)?.rates;
    if (!tariff || !rates) return undefined;

    const read = request.cacheRead ?? 0;
    const written = request.cacheWrite ?? 0;
    const writtenLong = Math.min(request.cacheWrite1h, written);
    const cached =
      read * rates.cacheRead + (written - writtenLong) * rates.cacheWrite + writtenLong * rates.cacheWrite1h;
    const tokens = request.input * rates.input + cached + request.output * rates.output;
    return {
      cost: Math.round(tokens * 1000 + webSearches * tariff.usdPerWebSearch * 1e9),
      saved: Math.round(((read + written) * rates.input - cached) * 1000),
    };
  }
}
