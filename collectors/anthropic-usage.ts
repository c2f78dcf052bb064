import type { EventFact, Fact } from '@/lib/core/facts';
import { cleanName } from '@/lib/core/text';
import type { Purpose } from '@/lib/core/vocabulary';
import { requestOf } from './builders';
import { count, list, name, object, tokens } from './fields';
import { type Json, Skip } from './format';

type Request = Fact<'requests'>;

/** Samplings within a request that its top-level counts leave out. */
const UNCOUNTED_ITERATIONS = new Map<unknown, Purpose>([
  ['advisor_message', 'advisor'],
  ['compaction', 'compaction'],
]);
const STANDARD: unknown[] = ['standard', 'normal', 'global', 'not_available'];

export const unlessStandard = (value: unknown): string | null => (STANDARD.includes(value) ? null : name(value));

export function modelName(value: unknown): string | null {
  return typeof value === 'string' ? name(value.endsWith('[1m]') ? value.slice(0, -4) : value) : null;
}

export function promptTokens(usage: Json): number {
  const cached = (tokens(usage.cache_read_input_tokens) ?? 0) + (tokens(usage.cache_creation_input_tokens) ?? 0);
  return (tokens(usage.input_tokens) ?? 0) + cached;
}

function readUsage(event: EventFact, usage: Json, purpose: Purpose, final: boolean): Request {
  const input = tokens(usage.input_tokens);
  const output = tokens(usage.output_tokens);
  if (input === null || output === null) throw new Skip('a reply without token counts');
  return requestOf(event, {
    purpose,
    final,
    input,
    cacheRead: tokens(usage.cache_read_input_tokens),
    cacheWrite: tokens(usage.cache_creation_input_tokens),
    cacheWrite1h: tokens(object(usage.cache_creation).ephemeral_1h_input_tokens) ?? 0,
    output,
    reasoning: tokens(object(usage.output_tokens_details).thinking_tokens) ?? 0,
    webSearches: count(object(usage.server_tool_use).web_search_requests, 10_000) ?? 0,
    speed: unlessStandard(usage.speed),
    tier: unlessStandard(usage.service_tier),
    region: unlessStandard(usage.inference_geo),
  });
}

/** The request that an Anthropic `usage` object describes, then what else was billed within it. */
export function requestsOf(
  event: EventFact,
  usage: Json,
  purpose: Purpose,
  final: boolean,
  advisor?: unknown,
): Request[] {
  const request = readUsage(event, usage, purpose, final);
  const requests = [request];
  const iterations = list(usage.iterations).map(object);
  const fallback = iterations.findLastIndex(({ type }) => type === 'fallback_message');
  for (const [index, iteration] of iterations.entries()) {
    // An attempt that was declined before a fallback is billed once it has output, at its own model's rate.
    const declined = index < fallback && modelName(iteration.model) !== modelName(iterations[fallback]?.model);
    const extra =
      UNCOUNTED_ITERATIONS.get(iteration.type) ?? (declined && iteration.output_tokens ? 'side' : undefined);
    if (extra) {
      const model = modelName(iteration.model) ?? (extra === 'advisor' ? modelName(advisor) : event.model);
      const id = cleanName(`${index}#${event.id}`);
      requests.push({ ...readUsage({ ...event, id, model }, iteration, extra, true), region: request.region });
    } else if (iterations.length > 1) {
      // The top-level counts add up the samplings, each of which read the whole context.
      request.prompt = promptTokens(iteration) || request.prompt;
    }
  }
  return requests;
}
