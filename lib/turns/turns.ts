import { countWhile, groupBy } from '@/lib/core/collections';
import type { ListedComponent } from '@/lib/core/facts';
import type { Call, Request, ThreadHistory } from './history';

/** An ordinary turn, with what happened in its thread since the one before. */
export interface Turn {
  request: Request;
  /** The calls whose results this prompt is the first to hold. */
  results: Call[];
  loaded: ListedComponent[];
  compacted: boolean;
  /** Side, advisor and compaction requests. */
  asides: Request[];
}

export interface Conversation {
  turns: Turn[];
  /** Other requests after the last turn. */
  trailing: Request[];
}

/** The index of the first turn that is later than a time, or the number of turns. */
export function firstAfter(turns: Turn[], at: number): number {
  return countWhile(turns, ({ request }) => request.at <= at);
}

export function conversationOf({ requests, calls, compactions, loads }: ThreadHistory): Conversation {
  const byKind = groupBy(requests, ({ purpose }) => purpose === 'turn');
  const turns = (byKind.get(true) ?? []).map(
    (request): Turn => ({ request, results: [], loaded: [], compacted: false, asides: [] }),
  );
  const following = new Map<string | null, number>(turns.map(({ request }, index) => [request.id, index + 1]));

  for (const call of calls) turns[following.get(call.request) ?? firstAfter(turns, call.at)]?.results.push(call);
  const trailing: Request[] = [];
  for (const aside of byKind.get(false) ?? []) (turns[firstAfter(turns, aside.at)]?.asides ?? trailing).push(aside);
  for (const { at, components } of loads) {
    const turn = turns[firstAfter(turns, (at ?? 0) - 1)];
    if (turn) turn.loaded = turn.loaded.concat(components);
  }
  for (const { at } of compactions) {
    const turn = turns[firstAfter(turns, at)];
    if (turn) turn.compacted = true;
  }
  return { turns, trailing };
}
