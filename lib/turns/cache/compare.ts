// Sets each turn's cache reads against the prefix that its thread had already sent.
import type { CacheLifetime, ColdStart } from '@/lib/core/cache/causes';
import { HOUR_MS, MINUTE_MS } from '@/lib/core/durations';
import type { Request } from '../history';
import { allUnread, type Unread } from '../prompt-cost';
import type { Conversation, Turn } from '../turns';
import { changesBetween, detailOf, type Explanation, serverCause } from './causes';

export const LIFETIME_MS: Record<CacheLifetime, number> = { '5m': 5 * MINUTE_MS, '1h': HOUR_MS };
/** Less is rounding to the provider's blocks, or a reminder that the client moved. */
const LEAST_MISSED_TOKENS = 2000;
/** The largest of the providers' minimum sizes. A shorter prefix may be impossible to cache. */
const LEAST_CACHEABLE_TOKENS = 4096;
/** With no cause in sight, a prompt must lose this share of its prefix to have missed, or of its size to be another. */
const LEAST_SHARE = 0.05;
/** Requests are stamped when their reply starts or ends, so a gap can look this much shorter than it was. */
const STAMP_SLACK_MS = 30_000;

export interface Miss extends Explanation, Unread {
  reported: boolean;
  /** Something changed too, so a longer lifetime would not have helped. */
  changed: boolean;
}

export interface Comparison {
  request: Request;
  /** Null where the provider offers no choice, or the thread has cached nothing yet. */
  lifetime: CacheLifetime | null;
  idleMs: number | null;
  /** Zero for a cold start. */
  reusable: number;
  miss?: Miss;
  coldStart?: ColdStart;
}

type Finding = Pick<Comparison, 'reusable' | 'miss' | 'coldStart'>;

/** Claude caches only what a request marks. The others cache by themselves, as best they can. */
const marksPrefixes = ({ model }: Request): boolean => /claude/i.test(model);
const readBy = (request: Request): number => Math.min(request.cacheRead ?? 0, request.prompt);
const cachedBy = (request: Request): number => Math.min(readBy(request) + (request.cacheWrite ?? 0), request.prompt);
const isShorter = (request: Request, than: Request): boolean => request.prompt < than.prompt * (1 - LEAST_SHARE);
const clamp = (value: number, most: number): number => Math.max(Math.min(value, most), 0);
export const tokensOf = ({ written, uncached }: Unread): number => written + uncached;

/** Tokens that are written for the first time were never there to be read, so they are not missed. */
function unreadOf(before: Request, request: Request): Unread {
  const shared = Math.min(before.prompt, request.prompt);
  const held = marksPrefixes(before) ? Math.min(cachedBy(before), shared) : shared;
  return {
    written: clamp(held - readBy(request), request.cacheWrite ?? 0),
    uncached: shared < LEAST_CACHEABLE_TOKENS ? 0 : clamp(shared - cachedBy(request), request.input),
  };
}

/** A fork or a resumed copy has no earlier turn of its own, but the server knows what it went on from. */
function firstFinding(request: Request): Finding {
  const cause = serverCause(request);
  const all = allUnread(request);
  const written = clamp(request.missedTokens ?? 0, all.written);
  const unread = { written, uncached: clamp((request.missedTokens ?? 0) - written, all.uncached) };
  if (!cause || cause === 'messages-changed' || tokensOf(unread) === 0) {
    return { reusable: 0, coldStart: 'first-request' };
  }
  const miss = { ...unread, cause, detail: null, reported: true, changed: true };
  return { reusable: readBy(request) + tokensOf(unread), miss };
}

function findingOf(before: Request, turn: Pick<Turn, 'request' | 'results'>, overdueMs: number): Finding {
  const { request } = turn;
  const unread = unreadOf(before, request);
  const missed = tokensOf(unread);
  const reusable = readBy(request) + missed;
  const reported = serverCause(request);
  if (missed < (reported ? 1 : LEAST_MISSED_TOKENS)) return { reusable };

  const changes = request.missReason === 'none' ? [] : changesBetween(before, turn);
  const missOf = (cause: Miss['cause']): Finding => {
    const detail = detailOf(cause, changes);
    return { reusable, miss: { ...unread, cause, detail, reported: !!reported, changed: !!reported || !!changes[0] } };
  };
  if (reported) return missOf(reported);

  const neverCached = marksPrefixes(request) && before.input >= missed / 2 && unread.uncached > unread.written;
  const known = overdueMs > 0 ? 'idle-expired' : changes[0]?.cause;
  const shortened = neverCached ? request.prompt < before.prompt : isShorter(request, before);
  if (shortened && (neverCached || !known)) return { reusable: 0, coldStart: 'history-shortened' };
  if (neverCached) return missOf('not-cached');
  if (known) return missOf(known);
  if (missed < reusable * LEAST_SHARE) return { reusable };
  return missOf(overdueMs > -STAMP_SLACK_MS ? 'idle-expired' : 'unexplained');
}

/** The lifetime of the conversation's newest part. The longer one always comes first in a prompt that has both. */
function lifetimeAfter(request: Request, earlier: CacheLifetime | null): CacheLifetime | null {
  if (!marksPrefixes(request)) return null;
  if (request.cacheWrite) return request.cacheWrite1h >= request.cacheWrite ? '1h' : '5m';
  if (!request.cacheRead) return earlier;
  return earlier ?? (request.setup?.cacheLifetime === '1h' ? '1h' : '5m');
}

/** Follows one thread's cache from turn to turn. */
class ThreadCache {
  readonly comparisons: Comparison[] = [];
  readonly #byCachedSize = new Map<number, Request>();
  #last: Request | undefined;
  #lifetime: CacheLifetime | null = null;
  #usedAt = 0;

  #overdueMs({ at }: Request): number {
    return at - this.#usedAt - LIFETIME_MS[this.#lifetime ?? '5m'];
  }

  #record(request: Request, { reusable, miss, coldStart }: Finding): void {
    const idleMs = this.#last ? request.at - this.#usedAt : null;
    this.comparisons.push({ request, lifetime: this.#lifetime, idleMs, reusable, miss, coldStart });
    this.#usedAt = request.at;
  }

  /**
   * Other requests have prompts of their own, so they cannot miss. But one that reads the conversation keeps it warm,
   * and Claude's summary for a compaction reads it all, or pays for it all after a long pause.
   */
  addAside(request: Request): void {
    const last = this.#last;
    if (!last || request.model !== last.model || request.cacheRead === null || cachedBy(last) === 0) return;
    const reads = readBy(request) >= cachedBy(last) * (1 - LEAST_SHARE);
    if (request.purpose === 'compaction' && marksPrefixes(request) && (reads || this.#overdueMs(request) > 0)) {
      const finding = findingOf(last, { request, results: [] }, this.#overdueMs(request));
      this.#record(request, reads ? { reusable: readBy(request) } : finding);
    } else if (reads) this.#usedAt = request.at;
  }

  /** A read that ends just where an earlier turn's writes did goes on from that turn: a rewind, or a parallel branch. */
  #predecessor(last: Request, turn: Turn): Request {
    const { request } = turn;
    const resumed = this.#byCachedSize.get(readBy(request));
    if (resumed?.model !== request.model || serverCause(request)) return last;
    // Switching back to a model also finds an older entry, and then misses all that was said since.
    const switchedBack = !isShorter(request, last) && changesBetween(last, turn).length > 0;
    return switchedBack ? last : resumed;
  }

  #find(turn: Turn): Finding {
    const last = this.#last;
    if (turn.compacted) return { reusable: 0, coldStart: 'compaction' };
    if (!last) return firstFinding(turn.request);
    if (last.cacheRead === null) return { reusable: 0 };
    return findingOf(this.#predecessor(last, turn), turn, this.#overdueMs(turn.request));
  }

  addTurn(turn: Turn): void {
    const { request } = turn;
    if (turn.compacted) this.#byCachedSize.clear();
    if (request.cacheRead !== null) {
      const finding = this.#find(turn);
      this.#lifetime = lifetimeAfter(request, this.#lifetime);
      this.#record(request, finding);
    }
    if (request.cacheWrite) this.#byCachedSize.set(cachedBy(request), request);
    else this.#byCachedSize.delete(cachedBy(request));
    [this.#last, this.#usedAt] = [request, request.at];
  }
}

/** Requests without cache counts are unknown, and get no comparison. */
export function compareRequests({ turns, trailing }: Conversation): Comparison[] {
  const cache = new ThreadCache();
  for (const turn of turns) {
    for (const aside of turn.asides) cache.addAside(aside);
    cache.addTurn(turn);
  }
  for (const aside of trailing) cache.addAside(aside);
  return cache.comparisons;
}
