import type { Db } from '@/db/client';
import { EVENT_KINDS, type EventKind, type Fact, type Facts } from '@/lib/core/facts';
import { FACT_KINDS } from '@/lib/core/merge';
import { bookOf, readPricing } from '@/lib/pricing/current-book';
import { markStale } from '@/lib/rollups/stale';
import { type Screen, storeFacts } from './store-facts';

export type EventScreen = (kind: EventKind, ...met: Parameters<Screen<EventKind>>) => Promise<void>;

const PLAIN_KINDS = FACT_KINDS.filter(
  (kind) => kind !== 'sessions' && !(EVENT_KINDS as readonly string[]).includes(kind),
);

const keepVouchedPerson: Screen<'sessions'> = (stored, offered) => {
  for (const { session, person, personAssumed, vouched } of stored as (Fact<'sessions'> & { vouched: boolean })[]) {
    const fact = offered.get(session);
    if (vouched && fact) offered.set(session, { ...fact, person, personAssumed });
  }
};

/** Merges and prices facts. Sessions go first, so that all writers take their locks in one order. */
export async function storeAll(tx: Db, facts: Facts, screen?: EventScreen): Promise<void> {
  const book = await bookOf(await readPricing(tx, 'share'));
  const price = (fact: Fact<EventKind>): Fact<EventKind> => Object.assign(fact, book.cost(fact as Fact<'requests'>));
  const changed: object[][] = [await storeFacts(tx, 'sessions', facts.sessions, { screen: keepVouchedPerson })];
  for (const kind of EVENT_KINDS) {
    const steps = { toRow: kind === 'requests' ? price : undefined, screen: screen?.bind(null, kind) };
    changed.push(await storeFacts<EventKind>(tx, kind, facts[kind], steps));
  }
  for (const kind of PLAIN_KINDS) changed.push(await storeFacts(tx, kind, facts[kind]));
  await markStale(tx, changed.flat());
}
