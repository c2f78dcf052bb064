import type { Prices } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { ownPricesSchema } from '@/lib/core/own-prices';
import { type OwnPrices, type TokenRates, withCacheRates } from '@/lib/core/rates';
import { validate } from '@/lib/core/validate';
import { namesModel } from '@/lib/pricing/bundled-rates';
import { type StorageOptions, withBackend } from '../backend';
import { say, tableOf } from '../output';

type ChangeOptions = StorageOptions & { from?: string };

const RATE_HEADS = ['Input', 'Output', 'Cache read', 'Write 5m', 'Write 1h'];

function rateCells(rates: TokenRates | null): string[] {
  if (!rates) return RATE_HEADS.map(() => '');
  return [rates.input, rates.output, rates.cacheRead, rates.cacheWrite, rates.cacheWrite1h].map(String);
}

async function printPrices({ models, rates, discounts }: Prices): Promise<void> {
  const since = (from?: string): string => from ?? 'all history';
  const tables: Parameters<typeof tableOf>[] = [
    [
      ['Model', 'Source', ...RATE_HEADS],
      models.map((row) => [row.model, row.source ?? 'unpriced', ...rateCells(row.rates)]),
      2,
    ],
    [['Your rate', 'From', ...RATE_HEADS], rates.map((rate) => [rate.model, since(rate.from), ...rateCells(rate)]), 2],
    [
      ['Your discount', 'From', 'Off'],
      discounts.map(({ model, from, percent }) => [model, since(from), `${percent}%`]),
      2,
    ],
  ];
  for (const table of tables) if (table[1].length > 0) process.stdout.write(await tableOf(...table));
  say(
    models.length > 0
      ? "Rates are US dollars per million tokens; the models' are today's, after discounts."
      : 'No model has been seen yet.',
  );
}

export async function showPrices(options: StorageOptions & { format: 'table' | 'json' }): Promise<void> {
  const prices = await withBackend('prices', options, (backend) => backend.prices());
  if (options.format === 'json') process.stdout.write(`${JSON.stringify(prices, null, 2)}\n`);
  else await printPrices(prices);
}

async function changePrices(options: StorageOptions, change: (own: OwnPrices) => Partial<OwnPrices>): Promise<void> {
  const prices = await withBackend('prices', options, async (backend) => {
    const { rates, discounts } = await backend.prices();
    await backend.setPrices(validate(ownPricesSchema, { rates, discounts, ...change({ rates, discounts }) }));
    return backend.prices();
  });
  await printPrices(prices);
  say('History is repriced.');
  for (const { model } of [...prices.rates, ...prices.discounts]) {
    if (!prices.models.some((seen) => namesModel(model, seen.model))) say(`${model} matches no model seen so far.`);
  }
}

function without<Entry extends { model: string; from?: string }>(
  entries: Entry[],
  model: string,
  from?: string,
): Entry[] {
  return entries.filter((entry) => entry.model !== model || entry.from !== from);
}

export function setRate(model: string, options: ChangeOptions & Parameters<typeof withCacheRates>[0]): Promise<void> {
  const rate = { model, from: options.from, ...withCacheRates(options) };
  return changePrices(options, ({ rates }) => ({ rates: [...without(rates, model, options.from), rate] }));
}

export function setDiscount(percent: number, model: string, options: ChangeOptions): Promise<void> {
  const discount = { model, from: options.from, percent };
  return changePrices(options, ({ discounts }) => ({
    discounts: [...without(discounts, model, options.from), discount],
  }));
}

export function removePrices(model: string, options: StorageOptions): Promise<void> {
  return changePrices(options, ({ rates, discounts }) => {
    const isOther = (entry: { model: string }): boolean => entry.model !== model;
    if ([...rates, ...discounts].every(isOther)) {
      throw new UserError(`You have no rate or discount for ${model}. "harnessmeter prices" lists yours.`);
    }
    return { rates: rates.filter(isOther), discounts: discounts.filter(isOther) };
  });
}
