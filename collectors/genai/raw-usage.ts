// The `usage` object of Anthropic's Messages API, and of OpenAI's Chat Completions, Responses and Embeddings APIs.
import { requestsOf } from '../anthropic-usage';
import { count, isObject, list, object, tokens } from '../fields';
import { type Json, Skip } from '../format';
import { tierOf, usageOf } from './counts';
import type { Usage } from './reading';

export function isRawUsage(usage: unknown): usage is Json {
  return isObject(usage) && (usage.input_tokens != null || usage.prompt_tokens != null);
}

/** `path` is always one of our own literals, so a reason can name it without quoting the sender. */
function countAt(usage: Json, path: string): number | null {
  try {
    return tokens(path.split('.').reduce<unknown>((parent, field) => object(parent)[field], usage));
  } catch {
    throw new Skip(`a usage.${path} that is negative, absurd or not a whole number`);
  }
}

function required(usage: Json, path: string): number {
  const found = countAt(usage, path);
  if (found === null) throw new Skip(`a usage without ${path}`);
  return found;
}

function anthropicUsage(usage: Json): Usage | null {
  const cached = ['cache_read_input_tokens', 'cache_creation_input_tokens'].map((path) => countAt(usage, path));
  const counts = [required(usage, 'input_tokens'), required(usage, 'output_tokens'), ...cached];
  return counts.some(Boolean) ? (event) => requestsOf(event, usage, 'turn', true) : null;
}

function openAiUsage(response: Json, usage: Json, input: string, output: string): Usage | null {
  const prompt = required(usage, input);
  const total = countAt(usage, 'total_tokens');
  const embedding = usage[output] == null && total === prompt;
  const searches = list(response.output).filter((item) => object(item).type === 'web_search_call');
  return usageOf(
    {
      input: prompt,
      output: embedding ? 0 : required(usage, output),
      total,
      // The second names are those of DeepSeek, and of gateways in front of Anthropic.
      cacheRead: countAt(usage, `${input}_details.cached_tokens`) ?? countAt(usage, 'prompt_cache_hit_tokens'),
      cacheWrite:
        countAt(usage, `${input}_details.cache_write_tokens`) ?? countAt(usage, 'cache_creation_input_tokens'),
      reasoning: countAt(usage, `${output}_details.reasoning_tokens`),
    },
    {
      purpose: embedding ? 'side' : 'turn',
      tier: tierOf(response.service_tier),
      webSearches: count(searches.length, 10_000),
    },
  );
}

/** Reads a response's `usage`, telling the APIs apart by their fields. Null when it has only zeros. */
export function rawUsage(response: Json): Usage | null {
  const { usage } = response;
  if (!isRawUsage(usage)) throw new Skip('a usage with neither input_tokens nor prompt_tokens');
  if (usage.prompt_tokens != null) return openAiUsage(response, usage, 'prompt_tokens', 'completion_tokens');
  const anthropic = 'cache_read_input_tokens' in usage || 'cache_creation_input_tokens' in usage;
  if (!anthropic && ('input_tokens_details' in usage || 'total_tokens' in usage)) {
    return openAiUsage(response, usage, 'input_tokens', 'output_tokens');
  }
  return anthropicUsage(usage);
}
