import { MOST_TOKENS } from '@/lib/core/limits';
import { describeThread } from '../../builders';
import { count, isObject, name, object, remember } from '../../fields';
import type { Json } from '../../format';
import { idWithin } from '../threads';
import { requestFrom, requestId, type Usage, usageOf } from '../usage';
import { noteSizeAfter } from './compactions';
import { readLimits } from './limits';
import type { Rollout } from './rollout';

const MOST_RECENT = 32;

/** A thread's rare second request with the same counts gets a key of its own. Live channels merge into the first. */
function distinctId({ state }: Rollout, key: string, identity: string): string {
  const first = state.recent.find(([seen]) => seen === key);
  if (!first) remember(state.recent, [key, identity], MOST_RECENT);
  return !first || first[1] === identity ? key : idWithin({ session: key, thread: '' }, identity);
}

function addRequest(rollout: Rollout, usage: Usage, identity: string, response: string | null): void {
  const { state } = rollout;
  if (!state.owner || usage.input + usage.output === 0) return;
  const event = rollout.event(distinctId(rollout, requestId(state.owner, usage), identity));
  // The settings in a copy may be the fork's.
  const fact = requestFrom(
    event,
    usage,
    state.copy ? {} : { tier: state.tier, webSearches: state.webSearches, setup: state.setup },
  );
  rollout.context.facts.add('requests', fact);
  state.request = { fact, response };
  state.webSearches = 0;
}

export function readUsageRecord(rollout: Rollout, record: Json): void {
  const { state } = rollout;
  const usage = usageOf(object(record.usage));
  const response = name(record.response_id);
  state.itemised = true;
  state.model = name(record.model) ?? state.model;
  // The running total is there too, because gateways reuse response ids.
  addRequest(rollout, usage, `${response} ${totalOf(object(record.thread_token_usage)).input}`, response);
}

/** A running total can pass any bound on one request. */
function totalOf(counts: Json): Usage {
  const sum = (key: string): number => count(counts[key], Number.MAX_SAFE_INTEGER) ?? 0;
  return {
    input: sum('input_tokens'),
    cached: sum('cached_input_tokens'),
    written: sum('cache_write_input_tokens'),
    output: sum('output_tokens'),
    reasoning: sum('reasoning_output_tokens'),
  };
}

/** Whether the running total moved by a request. It is also repeated, inherited, rolled back and started afresh. */
function advances({ state }: Rollout, total: Usage, last: Usage): boolean {
  const before = state.total;
  const fresh = total.input === last.input && total.output === last.output;
  if (!before) return !state.inheritsTotal || state.copy !== null;
  const growth = total.input + total.output - before.input - before.output;
  return growth > 0 || (fresh && total.input !== before.input);
}

export function readWindow(rollout: Rollout, { model_context_window: size }: Json): void {
  const windowTokens = count(size, MOST_TOKENS);
  const place = rollout.ownPlace;
  if (place && windowTokens) describeThread(rollout.context, place, { windowTokens });
}

export function readTokenCount(rollout: Rollout, { info, rate_limits: limits }: Json): void {
  const { state } = rollout;
  if (isObject(info)) {
    const [total, last] = [totalOf(object(info.total_token_usage)), usageOf(object(info.last_token_usage))];
    const isNew = !state.itemised && advances(rollout, total, last);
    state.total = total;
    if (isNew) addRequest(rollout, last, `${total.input} ${total.output}`, null);
    if (last.input + last.output === 0) noteSizeAfter(rollout, object(info.last_token_usage).total_tokens);
    readWindow(rollout, info);
  }
  if (rollout.ownPlace) readLimits(rollout, object(limits));
}
