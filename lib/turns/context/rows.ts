// Prices one thread's compositions, and lays them out for storage.
import type { carrySlots, contextSlots } from '@/db/schema';
import { CONTEXT_PARTS, type ContextPart } from '@/lib/core/context/parts';
import type { PriceBook } from '@/lib/pricing/price-book';
import type { Request } from '../history';
import { promptCost } from '../prompt-cost';
import { type SlotPlace, SlotSums } from '../slots';
import type { Turn } from '../turns';
import { compositionsOf } from './composition';
import { STANDING_PARTS } from './standing';

export interface ContextRows {
  contextSlots: (typeof contextSlots.$inferSelect)[];
  carrySlots: (typeof carrySlots.$inferSelect)[];
}

type PartSums = Omit<typeof contextSlots.$inferSelect, keyof SlotPlace>;
type CarrySums = Omit<typeof carrySlots.$inferSelect, keyof SlotPlace>;

const COLUMNS = new Map(CONTEXT_PARTS.map((part) => [part, [`${part}Tokens`, `${part}NanoUsd`] as const]));
const NO_PARTS = Object.fromEntries([...COLUMNS.values(), ['turns', 'unpriced']].flat().map((name) => [name, 0]));

const noCarry = (tool: string | null): CarrySums => ({
  tool,
  results: 0,
  addedTokens: 0,
  carriedTokens: 0,
  unpricedTokens: 0,
  costNanoUsd: 0,
});

function addPart(sums: PartSums, part: ContextPart, tokens: number, nanoUsd: number): void {
  const columns = COLUMNS.get(part);
  if (!columns) return;
  sums[columns[0]] += tokens;
  sums[columns[1]] += nanoUsd;
}

/** The cost of a prompt's first so many tokens. The cache serves the start of a prompt, and the end pays in full. */
function costUpTo(book: PriceBook, request: Request, total: number): (tokens: number) => number {
  const { prompt, input, cacheRead, cacheWrite } = request;
  // The kinds add up to more than the prompt where the server sampled more than once.
  const readEnd = (prompt * (cacheRead ?? 0)) / (input + (cacheRead ?? 0) + (cacheWrite ?? 0) || 1);
  const readCost = promptCost(book, request, { cacheRead }) ?? 0;
  return (tokens) =>
    tokens <= readEnd
      ? (readCost * tokens) / (readEnd || 1)
      : readCost + ((total - readCost) * (tokens - readEnd)) / (prompt - readEnd);
}

export function contextRowsOf(turns: Turn[], book: PriceBook): ContextRows {
  const parts = new SlotSums(() => ({ ...NO_PARTS }) as PartSums);
  const carries = new SlotSums(noCarry);

  for (const { request, standing, byTool, growth } of compositionsOf(turns)) {
    const total = promptCost(book, request, request);
    const upTo = costUpTo(book, request, total ?? 0);
    const sums = parts.of(request);
    const taken = { tokens: 0, nanoUsd: 0 };
    const take = (part: ContextPart, tokens: number, nanoUsd: number): void => {
      addPart(sums, part, tokens, nanoUsd);
      taken.tokens += tokens;
      taken.nanoUsd += nanoUsd;
    };
    for (const part of STANDING_PARTS) {
      take(part, standing[part], Math.floor(upTo(taken.tokens + standing[part]) - upTo(taken.tokens)));
    }

    const [start, newFrom] = [taken.tokens, request.prompt - growth];
    const oldRate = (upTo(newFrom) - upTo(start)) / (newFrom - start || 1);
    const newRate = (upTo(request.prompt) - upTo(newFrom)) / (growth || 1);
    const carried = { tokens: 0, nanoUsd: 0 };
    for (const { tool, old, added, results } of byTool.values()) {
      const nanoUsd = Math.floor(old * oldRate + added * newRate);
      const carry = carries.of(request, tool);
      carry.results += results;
      carry.addedTokens += added;
      carry.carriedTokens += old + added;
      carry.unpricedTokens += total === null ? old + added : 0;
      carry.costNanoUsd += nanoUsd;
      carried.tokens += old + added;
      carried.nanoUsd += nanoUsd;
    }
    take('results', carried.tokens, carried.nanoUsd);
    addPart(sums, 'messages', request.prompt - taken.tokens, (total ?? 0) - taken.nanoUsd);
    sums.turns += 1;
    sums.unpriced += Number(total === null);
  }
  return { contextSlots: parts.rows, carrySlots: carries.rows };
}
