import type { compactionCosts } from '@/db/schema';
import { groupBy, sumOf } from '@/lib/core/collections';
import type { PriceBook } from '@/lib/pricing/price-book';
import type { ThreadHistory } from '../history';
import { allUnread, extraCost } from '../prompt-cost';
import { firstAfter, type Turn } from '../turns';

type Row = typeof compactionCosts.$inferSelect;

/** Nothing links a summary's request to its compaction, so each goes to the one nearest in time. */
export function costCompactions(
  { session, requests, compactions }: ThreadHistory,
  turns: Turn[],
  book: PriceBook,
): Row[] {
  if (compactions.length === 0) return [];
  const summaries = groupBy(
    requests.filter(({ purpose }) => purpose === 'compaction'),
    ({ at }) => compactions.reduce((a, b) => (Math.abs(b.at - at) < Math.abs(a.at - at) ? b : a)),
  );
  return compactions.map((compaction, index) => {
    const next = firstAfter(turns, compaction.at);
    const [before, after] = [turns[next - 1]?.request, turns[next]?.request];
    const priced = summaries.get(compaction)?.filter(({ costNanoUsd }) => costNanoUsd !== null) ?? [];
    // Of two compactions in a row, only the later one's result is ever cached.
    const superseded = after && (compactions[index + 1]?.at ?? after.at) < after.at;
    const rebuilt = after && after.cacheRead !== null && !superseded;
    return {
      id: compaction.id,
      session,
      model: (before ?? after)?.model ?? null,
      promptBefore: before?.prompt ?? null,
      promptAfter: after?.prompt ?? null,
      summaryNanoUsd: priced.length > 0 ? sumOf(priced, ({ costNanoUsd }) => costNanoUsd ?? 0) : null,
      rebuildNanoUsd: rebuilt ? extraCost(book, after, allUnread(after)) : null,
    };
  });
}
