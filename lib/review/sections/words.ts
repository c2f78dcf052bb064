import type { ReviewFacts } from '@/lib/core/answers';
import type { DocumentRow, DocumentTable } from '@/lib/core/document';
import { formatMoney } from '@/lib/core/format';
import { queryParams } from '@/lib/core/query';

const LIST = new Intl.ListFormat('en-GB');

export const listOf = (items: string[]): string => LIST.format(items);
/** For sentences, where a line could break after a minus sign. */
export const upOrDown = (usd: number): string => `${usd > 0 ? 'up' : 'down'} ${formatMoney(Math.abs(usd))}`;

/** A page, showing the review's week and filters. */
export function pageFor(review: ReviewFacts, path: string, more: Record<string, string> = {}): string {
  const params = queryParams(review);
  for (const [name, value] of Object.entries(more)) params.set(name, value);
  return `${path}?${params}`;
}

export function tableOf(columns: string[], textColumns: number, rows: DocumentRow[]): DocumentTable | undefined {
  return rows.length > 0 ? { columns, textColumns, rows } : undefined;
}

export const earlierName = ({ complete }: ReviewFacts): string =>
  complete ? 'the week before' : 'the same days of the week before';
