import { createHash } from 'node:crypto';
import type { Db } from '@/db/client';
import { pricing } from '@/db/schema';
import type { OwnPrices } from '@/lib/core/rates';
import { PRICE_LIBRARY_VERSION } from '@/lib/core/version';
import { BUNDLED } from './bundled-rates';
import type { PriceBook } from './price-book';

/** Raise it when the same rates would give another cost, so that history is repriced. */
const FORMULA_VERSION = 1;

export interface PricingState {
  own: OwnPrices;
  /** Names everything that a cost depends on. */
  edition: string;
  /** Whether every stored cost is of this edition. */
  settled: boolean;
}

/** With `share`, prices cannot change until the transaction ends. */
export async function readPricing(db: Db, lock?: 'share' | 'update'): Promise<PricingState> {
  const query = db.select().from(pricing);
  const [row] = await (lock ? query.for(lock) : query);
  if (!row) throw new Error('the pricing row is missing');
  const inputs = [FORMULA_VERSION, PRICE_LIBRARY_VERSION, BUNDLED, row.own];
  const text = JSON.stringify(inputs, (_key, value) => (value instanceof Map ? [...value] : value));
  const edition = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return { own: row.own, edition, settled: row.pricedWith === edition };
}

let latest: { edition: string; book: PriceBook } | undefined;

/** The price library is a megabyte of code, so a plain report never loads it. */
export async function bookOf({ own, edition }: PricingState): Promise<PriceBook> {
  const { PriceBook } = await import('./price-book');
  if (latest?.edition !== edition) latest = { edition, book: new PriceBook(own) };
  return latest.book;
}
