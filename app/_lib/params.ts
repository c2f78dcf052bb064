import { UserError } from '@/lib/core/errors';
import { choiceIn } from '@/lib/core/params';
import type { Page } from '@/lib/core/query';
import type { Place } from './links';

export function readChoice<Choice extends string>(
  { params }: Place,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choiceIn(params, name, choices);
}

/** A list's stretch, and the URL parameter that holds its number. */
export interface Paging extends Required<Page> {
  param: string;
}

export function readPaging({ params }: Place, limit: number, param = 'page'): Paging {
  const text = params.get(param) || '1';
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new UserError(`"${text}" is not a page number. Pages count from 1.`);
  return { param, limit, offset: (Number(text) - 1) * limit };
}
