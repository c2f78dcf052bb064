// Work that is dated far ahead would be missing from today's spend and budgets, and would stretch every chart.
import type { Db } from '@/db/client';
import { newestSchema } from '@/db/migrate';
import type { Batch, Receipt } from '@/lib/core/batch';
import { maxOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { EVENT_KINDS } from '@/lib/core/facts';
import { workedDays } from '@/lib/rollups/worked-days';

/** Less than this soon comes right by itself. */
const MOST_AHEAD_MS = 7 * DAY_MS;
const LONGEST_BREAK_MS = 60 * DAY_MS;
const DATED_KINDS = [...EVENT_KINDS, 'loads'] as const;

/** As the Sources page shows it. */
export const REDATED = 'dated over a week ahead, and counted at its arrival instead';

type Dated = { session: string; at: number | null };

/** It may be our own clock that is behind. Then it is earlier than this release, or stored work leads up to theirs. */
export async function isClockBehind(tx: Db, now: number, theirs: number): Promise<boolean> {
  if (now < newestSchema() - DAY_MS) return true;
  return (await workedDays(tx, Math.max(now + DAY_MS, theirs - LONGEST_BREAK_MS), theirs + DAY_MS)).length > 0;
}

/**
 * Moves such work back so that it ends now. A session's records keep their order and spacing, and since a merge takes
 * the earliest time, sending them again changes nothing. This machine's own files share its clock, and are believed.
 */
export async function withoutFutureDates(tx: Db, batch: Batch, now = Date.now()): Promise<Batch> {
  const isAhead = (fact: Dated): fact is Dated & { at: number } => (fact.at ?? 0) > now + MOST_AHEAD_MS;
  if (batch.checkpoints.length > 0) return batch;
  const ahead = DATED_KINDS.flatMap((kind) => (batch.facts[kind] as Dated[]).filter(isAhead));
  if (
    ahead.length === 0 ||
    (await isClockBehind(
      tx,
      now,
      maxOf(ahead, ({ at }) => at),
    ))
  )
    return batch;

  const ends = new Map<string, number>();
  for (const { session, at } of ahead) ends.set(session, Math.max(at, ends.get(session) ?? 0));
  const moved = (fact: Dated): Dated =>
    isAhead(fact) ? { ...fact, at: now - Math.min((ends.get(fact.session) ?? 0) - fact.at, DAY_MS) } : fact;
  const facts = { ...batch.facts };
  for (const kind of DATED_KINDS) Object.assign(facts, { [kind]: facts[kind].map(moved) });

  const { receipts = [] } = batch;
  const { client = 'unknown', channel = 'files' }: Partial<Receipt> = receipts[0] ?? {};
  return { ...batch, facts, receipts: [...receipts, { client, channel, reason: REDATED, records: ahead.length }] };
}
