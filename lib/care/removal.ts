// What freezing and erasing have in common.
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { derivations, rollupState } from '@/db/schema';
import { EVENT_KINDS } from '@/lib/core/facts';
import { readPricing } from '@/lib/pricing/current-book';
import { among } from '@/lib/rollups/aliases';
import { tableOf } from '@/lib/store/store-facts';
import { bury, type Cause, markOf } from '@/lib/tombstones/tombstones';

/** Few enough for ingest and pages not to notice a step. */
const SESSIONS_PER_STEP = 25;

export function* inSteps(sessions: string[]): Generator<string[]> {
  for (let from = 0; from < sessions.length; from += SESSIONS_PER_STEP) {
    yield sessions.slice(from, from + SESSIONS_PER_STEP);
  }
}

/** Waits for the batches that are being written, and holds back the next ones until the transaction ends. */
export const pauseIngest = (tx: Db): ReturnType<typeof readPricing> => readPricing(tx, 'update');

/** The same for every derivation and the rollups too. Ingest comes last, so that it waits least. */
export async function pauseWriters(tx: Db): ReturnType<typeof readPricing> {
  await tx.select().from(derivations).orderBy(derivations.name).for('update');
  await tx.select().from(rollupState).for('update');
  return pauseIngest(tx);
}

/** A copy in a fork can carry another session and a later time, so only its id tells that it was counted. */
export async function removeEvents(tx: Db, sessions: string[], cause: Cause): Promise<void> {
  for (const kind of EVENT_KINDS) {
    const gone = await rowsOf<{ id: string }>(
      tx,
      sql`delete from ${tableOf(kind)} where ${among(sessions)} returning id`,
    );
    await bury(
      tx,
      gone.map(({ id }) => markOf(kind, id)),
      cause,
    );
  }
}
