import type { Tokens } from '../ledger';
import { HOUR, MINUTE } from '../time';

/** A thread's prompt, and how much of it the API has cached. */
export interface Context {
  /** The size of the next request's prompt. */
  tokens: number;
  /** System prompt, tools and listings: what survives a compaction. */
  baseTokens: number;
  longCache: boolean;
  cachedTokens: number;
  /** A cache serves one model at one speed. */
  cachedFor: string;
  cachedAt: number;
}

export function newContext(baseTokens: number, longCache: boolean): Context {
  return { tokens: baseTokens, baseTokens, longCache, cachedTokens: 0, cachedFor: '', cachedAt: 0 };
}

/** Sends the prompt: reads what the previous request cached, if that still holds, and caches the rest. */
export function sendPrompt(context: Context, at: number, key: string, uncached: number, outputTokens: number): Tokens {
  const warm = context.cachedFor === key && at - context.cachedAt <= (context.longCache ? HOUR : 5 * MINUTE);
  const cacheReadTokens = warm ? context.cachedTokens : 0;
  const cacheWriteTokens = context.tokens - cacheReadTokens;
  context.cachedTokens = context.tokens;
  context.cachedFor = key;
  context.cachedAt = at;
  context.tokens += uncached + outputTokens;
  return {
    inputTokens: uncached,
    cacheReadTokens,
    cacheWriteTokens,
    cacheWrite1hTokens: context.longCache ? cacheWriteTokens : 0,
    outputTokens,
  };
}

export function tokensIn(chars: number): number {
  return Math.ceil(chars / 2.8);
}
