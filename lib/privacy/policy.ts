// The ways of limiting a read that many reads share.
import type { ComponentName, List } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { Forbidden } from '@/lib/core/errors';
import type { Dimension, Page, Query } from '@/lib/core/query';
import type { Reader } from '@/lib/core/reader';
import type { Sight } from './sight';

export interface Limit {
  sight: Sight;
  /** The other reads, as the asker gets them. */
  limited: Reader;
  whole: Reader;
}

/** Makes the limited form of a read. */
export type Policy<Read> = (read: Read, limit: Limit) => Read;
export type PolicyOf<Name extends keyof Reader> = Policy<Reader[Name]>;

type Read<Args extends unknown[], Answer> = (...args: Args) => Promise<Answer>;

/** It says nothing about any person. */
export const OPEN = <Any>(read: Any): Any => read;

export const ADMIN_ONLY = (): (() => Promise<never>) => () =>
  Promise.reject(new Forbidden('This needs the admin role.'));

/** Sums over a query, which may not be narrowed to somebody else. */
export function SUMS<Rest extends unknown[], Answer>(
  read: Read<[Query, ...Rest], Answer>,
  { sight }: Limit,
): typeof read {
  return async (query, ...rest) => read(await sight.vet(query), ...rest);
}

/** Sums by dimensions. Other people's groups are pooled, so the rows still add up. */
export function GROUPS<Args extends [Query, Dimension[]?, ...unknown[]], Answer>(
  read: Read<Args, Answer>,
  { sight }: Limit,
): typeof read {
  return async (...args) => read(...(args.with(0, await sight.vet(args[0], args[1])) as Args));
}

/** A list of sessions, or of what happened in them. Its sums stay whole, and only the asker's rows are listed. */
export function OWN_ROWS<Args extends [Query, Page?, ...unknown[]], Answer extends List<unknown>>(
  read: Read<Args, Answer>,
  { sight }: Limit,
): typeof read {
  return async (...[asked, page, ...rest]) => {
    const query = await sight.vet(asked);
    const ask = (...args: [Query, Page?]): Promise<Answer> => read(...([...args, ...rest] as unknown as Args));
    const [whole, own] = [await ask(query, { limit: 1 }), await ask(sight.own(query), page)];
    return { ...whole, rows: own.rows, hidden: Math.max(0, whole.total - own.total) };
  };
}

/** A page of the rows that may be shown, out of a whole list. */
export function showOnly<Answer extends List<unknown>>(whole: Answer, shown: Answer['rows'], page?: Page): Answer {
  return { ...whole, rows: pageOf(shown, page), hidden: whole.total - shown.length };
}

/** Tells whether a component is the team's or the asker's. One that is not known may be anybody's. */
export async function componentJudge({ sight, whole }: Limit): Promise<(component: ComponentName) => boolean> {
  const audiences = await whole.audiences();
  return (component) => {
    const holders = audiences.get(componentKey(component));
    return holders === null || (holders ?? []).some((person) => sight.isOwn(person));
  };
}

export async function keepIf<Item>(items: Item[], test: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, index) => verdicts[index]);
}
