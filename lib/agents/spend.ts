import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import type { Spend } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { dollars } from '@/lib/usage/sums';
import type { RequestRecord } from './records';

/** What a request would have cost with other counts or terms, fees aside. Never more than it did cost. */
export type Pricer = (request: RequestRecord, changes: Partial<RequestRecord>) => number;

export async function loadPricer(db: Db): Promise<Pricer> {
  const book = await bookOf(await readPricing(db));
  return (request, changes) => {
    const changed = { webSearches: 0, ...request, ...changes } as unknown as Parameters<typeof book.cost>[0];
    return Math.min(book.cost(changed).costNanoUsd ?? 0, request.costNanoUsd ?? 0);
  };
}

export const ONLY_PROMPT = { output: 0 };
export const ONLY_READS = { output: 0, input: 0, cacheWrite: 0 };
export const ONLY_WRITES = { output: 0, input: 0, cacheRead: 0 };
export const ONLY_INPUT = { output: 0, cacheRead: 0, cacheWrite: 0 };

export const costOf = (requests: Iterable<RequestRecord>): number =>
  sumOf(requests, ({ costNanoUsd }) => costNanoUsd ?? 0);

export interface Tally {
  costNanoUsd: number;
  requests: number;
  unpriced: number;
}

export function tally(requests: RequestRecord[]): Tally {
  const unpriced = sumOf(requests, ({ costNanoUsd }) => Number(costNanoUsd === null));
  return { costNanoUsd: costOf(requests), requests: requests.length, unpriced };
}

export function spendOf({ costNanoUsd, requests, unpriced }: Tally): Spend {
  return { costUsd: dollars(costNanoUsd), requests, unpricedRequests: unpriced };
}

export const usd = (nanoUsd: SQL): SQL => sql`(${nanoUsd})::float8 / 1e9`;

/** The columns of `Spend`, from a row `f` that holds a tally. */
export const SPEND = sql`${usd(sql`f.cost_nano_usd`)} as "costUsd", f.requests, f.unpriced as "unpricedRequests"`;
