import { upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { sourceFiles } from '@/db/schema';
import type { Batch } from '@/lib/core/batch';
import { errorCode } from '@/lib/core/errors';
import { FACT_KINDS } from '@/lib/core/merge';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { markStale } from '@/lib/rollups/stale';
import { storeFacts } from './store-facts';

const DEADLOCK = '40P01';
const MOST_ATTEMPTS = 5;
const OTHER_KINDS = FACT_KINDS.filter((kind) => kind !== 'requests' && kind !== 'toolCalls');

async function writeBatch(tx: Db, machine: string, { facts, checkpoints }: Batch): Promise<void> {
  const book = await bookOf(await readPricing(tx, 'share'));
  const requests = await storeFacts(tx, 'requests', facts.requests, (fact) => Object.assign(fact, book.cost(fact)));
  const toolCalls = await storeFacts(tx, 'toolCalls', facts.toolCalls);
  for (const kind of OTHER_KINDS) await storeFacts(tx, kind, facts[kind]);
  await markStale(tx, [...requests, ...toolCalls]);

  const readAt = Date.now();
  const files = checkpoints.map((checkpoint) => ({ ...checkpoint, machine, readAt }));
  await upsertRows(tx, sourceFiles, ['machine', 'path'], files);
}

/** Merges, prices and commits a batch with its checkpoints, all or nothing. Replaying it changes nothing. */
export async function ingest(db: Db, machine: string, batch: Batch): Promise<void> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await db.transaction((tx) => writeBatch(tx, machine, batch));
    } catch (error) {
      // Two servers can each insert a row that the other then needs to merge into.
      if (errorCode(error) !== DEADLOCK || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}
