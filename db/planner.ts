import { sql } from 'drizzle-orm';
import type { Db } from './client';

/**
 * For the rest of a transaction. During a first import there are no statistics yet, and scanning all events at every
 * step would be quadratic. A step is also over sooner than Postgres can compile it, or start helpers for it.
 */
export async function preferIndexes(tx: Db): Promise<void> {
  await tx.execute(sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
    set_config('max_parallel_workers_per_gather', '0', true)`);
}
