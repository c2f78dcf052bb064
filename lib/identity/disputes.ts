import { sql } from 'drizzle-orm';
import { insertRows, lockRows, upsertRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { conflicts, disputedEvents } from '@/db/schema';
import type { EventKind, Fact } from '@/lib/core/facts';
import { keyOf, mergeFact } from '@/lib/core/merge';

export type Pair = Pick<typeof conflicts.$inferSelect, 'session' | 'heldIn'>;
type Disputed = typeof disputedEvents.$inferSelect;

export interface Dispute {
  fact: Fact<EventKind> & { costNanoUsd?: number | null };
  heldIn: string;
}

const KEY = ['session', 'kind', 'key'];
export const pairKey = ({ session, heldIn }: Pair): string => `${session}\0${heldIn}`;

/** A conflict that is known already changes only if it is to be `reopened` or `settled`. */
export async function raiseConflicts(tx: Db, pairs: Pair[], as: 'noted' | 'reopened' | 'settled'): Promise<void> {
  if (pairs.length === 0) return;
  const [raisedAt, settled] = [Date.now(), as === 'settled'];
  const rows = new Map(
    pairs.map(({ session, heldIn }) => [pairKey({ session, heldIn }), { session, heldIn, raisedAt, settled }]),
  );
  const change = as === 'noted' ? sql`nothing` : sql`update set settled = excluded.settled`;
  await tx.execute(sql`${insertRows(conflicts, [...rows.values()])} on conflict (session, held_in) do ${change}`);
}

/** Keeps events without counting them, and returns those not kept before. The caller has locked their sessions. */
export async function setAside(tx: Db, kind: EventKind, disputes: Dispute[]): Promise<Pair[]> {
  if (disputes.length === 0) return [];
  const rows = disputes.map(({ fact, heldIn }) => ({
    session: fact.session,
    kind,
    key: keyOf(kind, fact).replace('\0', ' '),
    heldIn,
    at: fact.at,
    costNanoUsd: fact.costNanoUsd ?? null,
    fact,
  }));
  const placeOf = ({ session, key }: Disputed): string => `${session}\0${key}`;
  const kept = (await lockRows(tx, disputedEvents, KEY, rows)) as Disputed[];
  const earlier = new Map(kept.map((row) => [placeOf(row), row]));
  const merged = rows.map((row) => {
    const held = earlier.get(placeOf(row));
    if (!held) return row;
    const fact = mergeFact(kind, held.fact as Fact<EventKind>, row.fact);
    const costs = [held.costNanoUsd, row.costNanoUsd].filter((cost) => cost !== null);
    return { ...row, at: fact.at, costNanoUsd: costs.length > 0 ? Math.max(...costs) : null, fact };
  });
  await upsertRows(tx, disputedEvents, KEY, merged);
  return rows.filter((row) => earlier.get(placeOf(row))?.heldIn !== row.heldIn);
}
