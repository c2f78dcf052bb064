import type { Page } from './query';

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** Zero if there are no items, or none is above that. */
export function maxOf<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, amountOf(item)), 0);
}

/** The first of those with the largest amount. */
export function greatest<Item>(items: [Item, ...Item[]], amountOf: (item: Item) => number): Item;
export function greatest<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): Item | undefined;
export function greatest<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (best === undefined || amountOf(item) > amountOf(best)) best = item;
  return best;
}

export const isFilled = <Item>(items: Item[]): items is [Item, ...Item[]] => items.length > 0;

export const lastOf = <Item>(items: [Item, ...Item[]]): Item => items.at(-1) as Item;

/** How many items at the start pass a test that, once failed, all later ones fail too. A binary search. */
export function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function pageOf<Item>(items: Item[], page?: Page): Item[] {
  const offset = page?.offset ?? 0;
  return page ? items.slice(offset, offset + page.limit) : items;
}

/** Orders alike in every locale. Unknown comes last. */
export function compareText(a: string | null | undefined, b: string | null | undefined): number {
  if (a === b) return 0;
  return b == null || (a != null && a < b) ? -1 : 1;
}
