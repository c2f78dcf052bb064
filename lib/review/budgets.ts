import type { BudgetRow } from '@/lib/core/answers';
import { greatest, groupBy, maxOf } from '@/lib/core/collections';
import type { Reader } from '@/lib/core/reader';
import { weekNamed } from './weeks';

/**
 * Each budget in the periods that the week touches, as it stood at their end or the week's. Of a daily budget's seven
 * only the costliest is kept. Budgets follow the team's zone, whichever the review is in.
 */
export async function budgetsIn(reader: Reader, label: string, now: number): Promise<BudgetRow[]> {
  const { start, end } = weekNamed(label, (await reader.team()).timeZone);
  const periods = new Map<string, BudgetRow>();
  for (let at = Math.min(end - 1, now); at >= start; ) {
    const rows = await reader.budgets(at);
    if (rows.length === 0) break;
    for (const row of rows) {
      const key = `${row.rule} ${row.label}`;
      if (!periods.has(key)) periods.set(key, row);
    }
    at = maxOf(rows, ({ startsAt }) => Date.parse(startsAt)) - 1;
  }
  return [...groupBy([...periods.values()], ({ rule }) => rule).values()].flatMap((own) =>
    own[0].period === 'day' ? greatest(own, ({ spentUsd }) => spentUsd) : own.reverse(),
  );
}
