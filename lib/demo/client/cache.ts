import { costOf } from '../cast/models';
import { noTotals, type Tokens } from '../ledger';
import type { CacheLookAlike, MissCause } from '../truth';
import { type CacheKey, cachedTokens, differences, lifetimeOf, type Sent, sendPrompt } from './context';
import type { Thread } from './thread';

export interface Answered {
  requestId: string;
  tokens: Tokens;
  /** `message.diagnostics`. */
  diagnostics?: object;
}

const CAUSELESS_RATE = 0.0012;
const SERVER_REASON_RATE = 0.3;
const LARGE_ADDITION = 10_000;
/** Tools and system prompt open every prompt, so other threads often keep that much of one cached. */
const SHARED_PREFIX = { share: 0.8, warm: 0.85 };
const SERVER_REASONS: Partial<Record<MissCause, string[]>> = {
  idle: ['previous_message_not_found'],
  model: ['model_changed'],
  upgrade: ['system_changed'],
  tools: ['tools_changed'],
  system: ['system_changed'],
  none: ['messages_changed', 'previous_message_not_found'],
};
const HIDDEN_IN_OLDER_CLIENT: MissCause[] = ['effort', 'tools', 'system'];

function keyOf({ model, effort, usedFast, session, tools }: Thread): CacheKey {
  const { version, systemEdits } = session;
  const system = `${version} ${systemEdits}`;
  return { model: model.id, effort, speed: usedFast, upgrade: version, tools: tools.join(), system };
}

/** Everything that keeps a request from reading what the one before it left. */
function obstacles({ context, clock, session }: Thread, key: CacheKey, last: Sent): MissCause[] {
  if (session.plan.story === 'gateway') return ['gateway'];
  const changes = differences(last.key, key);
  return clock - last.at > lifetimeOf(context) ? ['idle', ...changes] : changes;
}

function lookUp(thread: Thread, key: CacheKey, causes: MissCause[]): number {
  const { context, session, clock } = thread;
  const { random } = session.world;
  const shared = Math.round(context.baseTokens * SHARED_PREFIX.share);
  if (session.plan.story === 'gateway') return 0;
  const own = cachedTokens(context, key, clock);
  if (own > 2 * context.baseTokens && causes.length === 0 && random.chance(CAUSELESS_RATE)) {
    return random.pick([0, shared, random.between(shared, Math.round(own * 0.7))]);
  }
  if (own > 0) return own;
  if (causes.includes('tools') || causes.includes('upgrade')) return 0;
  // A change of effort leaves what comes before the messages readable.
  return causes.join() === 'effort' || random.chance(SHARED_PREFIX.warm) ? shared : 0;
}

function resemblance({ context, clock, notable }: Thread, last: Sent, tokens: Tokens): CacheLookAlike | undefined {
  if (notable) return notable;
  if (clock - last.at > 0.85 * lifetimeOf(context)) return 'just-inside-lifetime';
  return tokens.cacheWriteTokens > LARGE_ADDITION ? 'large-addition' : undefined;
}

function extraCost({ model, fast, context }: Thread, missed: number, cause: MissCause): number {
  const written = { cacheWriteTokens: missed, cacheWrite1hTokens: context.longCache ? missed : 0 };
  const paid = costOf(model, { ...noTotals(), ...(cause === 'gateway' ? { inputTokens: missed } : written) }, fast);
  return paid - costOf(model, { ...noTotals(), cacheReadTokens: missed }, fast);
}

function enterMiss(thread: Thread, answered: Answered, causes: MissCause[], missed: number, summarises: boolean): void {
  const { id, modern, world } = thread.session;
  const { random } = world;
  const [cause = 'none', ...alsoTrue] = causes;
  // The server compares two requests, so it names a change even when the entry had expired as well.
  const reasons = SERVER_REASONS[cause === 'idle' ? (alsoTrue[0] ?? cause) : cause];
  const serverReason = reasons && !summarises && random.chance(SERVER_REASON_RATE) ? random.pick(reasons) : null;
  if (serverReason) {
    // Its count is an estimate, and comes only with a change.
    const estimate = serverReason.endsWith('_changed') ? random.around(missed, 0.04) : undefined;
    answered.diagnostics = { cache_miss_reason: { type: serverReason, cache_missed_input_tokens: estimate } };
  }
  world.ledger.cacheMisses.push({
    request: answered.requestId,
    session: id,
    cause,
    alsoTrue,
    serverReason,
    summarises,
    shown: modern || !HIDDEN_IN_OLDER_CLIENT.includes(cause),
    missedTokens: missed,
    extraCostUsd: extraCost(thread, missed, cause),
  });
}

/** Sends the thread's prompt through the API's cache, and enters in the ledger what it missed and why. */
export function askThroughCache(thread: Thread, output: number, summarises: boolean): Answered {
  const { context, session, clock } = thread;
  const { random, ledger } = session.world;
  thread.usedFast ||= thread.fast;
  const key = keyOf(thread);
  const last = context.sent.at(-1);
  const causes = last ? obstacles(thread, key, last) : [];
  const read = lookUp(thread, key, causes);
  const prompt = { read, uncached: random.around(4, 1), output, marked: session.plan.story !== 'gateway' };
  const answered: Answered = { requestId: random.id('req'), tokens: sendPrompt(context, { key, at: clock }, prompt) };

  if (last && read < last.tokens && thread.notable !== 'after-compaction') {
    enterMiss(thread, answered, causes, last.tokens - read, summarises);
  } else {
    const lookAlike = last ? resemblance(thread, last, answered.tokens) : 'first-request';
    if (lookAlike) ledger.cacheLookAlikes[answered.requestId] = lookAlike;
  }
  thread.notable = undefined;
  return answered;
}
