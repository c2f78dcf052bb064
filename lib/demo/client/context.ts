import { HOUR_MS, MINUTE_MS } from '@/lib/core/durations';
import type { Tokens } from '../ledger';

/** What a cache entry is good for. A request that differs in any of these cannot read it. */
export interface CacheKey {
  model: string;
  effort: string;
  /** Fast mode's header, which stays on once a conversation has used it. */
  speed: boolean;
  upgrade: string;
  tools: string;
  system: string;
}

export interface Sent {
  key: CacheKey;
  at: number;
  /** How much of its prompt the next request could reuse. */
  tokens: number;
}

/** A thread's prompt, and how much of it the API has cached. */
export interface Context {
  /** The size of the next request's prompt. */
  tokens: number;
  /** System prompt, tools and listings: what survives a compaction. */
  baseTokens: number;
  longCache: boolean;
  /** The latest request under each key since the last compaction, oldest first. */
  sent: Sent[];
}

export function newContext(baseTokens: number, longCache: boolean): Context {
  return { tokens: baseTokens, baseTokens, longCache, sent: [] };
}

export function lifetimeOf({ longCache }: Context): number {
  return longCache ? HOUR_MS : 5 * MINUTE_MS;
}

export function differences(one: CacheKey, other: CacheKey): (keyof CacheKey)[] {
  return (Object.keys(one) as (keyof CacheKey)[]).filter((part) => one[part] !== other[part]);
}

/** How much of the conversation is still cached under `key`. Going back to an earlier model finds its older entry. */
export function cachedTokens(context: Context, key: CacheKey, at: number): number {
  const entry = context.sent.findLast((sent) => differences(sent.key, key).length === 0);
  return entry && at - entry.at <= lifetimeOf(context) ? entry.tokens : 0;
}

/** Sends the prompt, of which `read` tokens were found cached. The rest is written, unless its markers are dropped. */
export function sendPrompt(
  context: Context,
  { key, at }: Omit<Sent, 'tokens'>,
  { read, uncached, output, marked }: { read: number; uncached: number; output: number; marked: boolean },
): Tokens {
  const rest = context.tokens - read;
  const cacheWriteTokens = marked ? rest : 0;
  const others = context.sent.filter((sent) => differences(sent.key, key).length > 0);
  context.sent = [...others, { key, at, tokens: context.tokens }];
  context.tokens += uncached + output;
  return {
    inputTokens: uncached + rest - cacheWriteTokens,
    cacheReadTokens: read,
    cacheWriteTokens,
    cacheWrite1hTokens: context.longCache ? cacheWriteTokens : 0,
    outputTokens: output,
  };
}

export function tokensIn(chars: number): number {
  return Math.ceil(chars / 2.8);
}
