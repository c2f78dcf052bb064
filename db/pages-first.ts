// The embedded database has one connection. A page makes dozens of queries, and during an import each of them would
// wait behind a transaction.
import { isVisit, untilNoVisit } from '@/lib/core/visit';

/** However many pages are asked for, other work keeps moving. */
const MOST_WAIT_MS = 500;

const lastInLine = new WeakMap<object, Promise<unknown>>();

export function putPagesFirst(pool: object): void {
  lastInLine.set(pool, Promise.resolve());
}

/** On such a pool, transactions start one at a time and between pages, so that a page waits for one at most. */
export function inItsTurn<Result>(pool: object, transact: () => Promise<Result>): Promise<Result> {
  const last = lastInLine.get(pool);
  if (!last || isVisit()) return transact();
  const result = last.then(() => untilNoVisit(MOST_WAIT_MS)).then(transact);
  lastInLine.set(
    pool,
    result.then(
      () => {},
      () => {},
    ),
  );
  return result;
}
