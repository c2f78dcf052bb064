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

export function pageOf<Item>(items: Item[], page?: Page): Item[] {
  const offset = page?.offset ?? 0;
  return page ? items.slice(offset, offset + page.limit) : items;
}

/** Orders alike in every locale. Unknown comes last. */
export function compareText(a: string | null | undefined, b: string | null | undefined): number {
  if (a === b) return 0;
  return b == null || (a != null && a < b) ? -1 : 1;
}
