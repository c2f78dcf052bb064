// OpenTelemetry's GenAI conventions, old and new: the AI SDK 7, the Anthropic SDK, OpenLLMetry and our own helper.
import { cleanName } from '@/lib/core/text';
import { modelName } from '../anthropic-usage';
import { name, text } from '../fields';
import type { Json } from '../format';
import type { Span } from '../otlp-records';
import { tierOf, usageOf } from './counts';
import { isRawUsage, rawUsage } from './raw-usage';
import { firstName, firstTokens, jsonIn, type ModelCall, type Reading, type Usage } from './reading';

const TURNS = ['chat', 'text_completion', 'completion', 'generate_content'];
const SIDE_REQUESTS = ['embeddings', 'embedding', 'decide', 'extract'];
const INPUT = ['gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens'];
export const AI_SDK_SCOPE = 'gen_ai';
/** OpenLLMetry for JavaScript uses the conventions' keys with Anthropic's meaning. */
const UNCACHED_INPUT_SCOPE = /^@traceloop\/instrumentation-(anthropic|bedrock)$/;

function countedUsage({ attributes, scope }: Span, purpose: 'turn' | 'side'): Usage | null {
  const read = (...keys: string[]): number | null =>
    firstTokens(attributes, ...keys.map((key) => `gen_ai.usage.${key}`));
  const tier = firstName(
    attributes,
    'anthropic.response.service_tier',
    'openai.response.service_tier',
    'gen_ai.openai.response.service_tier',
  );
  return usageOf(
    {
      input: firstTokens(attributes, ...INPUT),
      output: read('output_tokens', 'completion_tokens'),
      total: firstTokens(attributes, 'gen_ai.usage.total_tokens', 'llm.usage.total_tokens'),
      cacheRead: read('cache_read.input_tokens', 'cache_read_input_tokens'),
      cacheWrite: read('cache_write.input_tokens', 'cache_creation.input_tokens', 'cache_creation_input_tokens'),
      reasoning: read('reasoning.output_tokens', 'reasoning_tokens'),
      inputIsUncached: UNCACHED_INPUT_SCOPE.test(scope.name),
    },
    {
      purpose,
      tier: tierOf(tier),
      cacheWrite1h: firstTokens(attributes, 'anthropic.usage.cache_creation.ephemeral_1h_input_tokens') ?? 0,
    },
  );
}

/** The Anthropic SDK reports a compaction on the server apart. It is a response's first iteration, and so its key. */
function withCompaction(usage: Usage | null, attributes: Json): Usage | null {
  const input = firstTokens(attributes, 'anthropic.usage.compaction.input_tokens');
  const output = firstTokens(attributes, 'anthropic.usage.compaction.output_tokens');
  const compaction = usageOf({ input, output }, { purpose: 'compaction' });
  if (!usage || !compaction) return usage;
  return (event) => [...usage(event), ...compaction({ ...event, id: cleanName(`0#${event.id}`) })];
}

function readCall(span: Span, purpose: 'turn' | 'side'): ModelCall {
  const { attributes } = span;
  // The conventions have no keys for speed, region or advisors, so our helper sends the provider's own object.
  const response = jsonIn(attributes['harnessmeter.response']);
  return {
    responseId: name(attributes['gen_ai.response.id']),
    answeredBy: modelName(attributes['gen_ai.response.model']),
    askedFor: modelName(attributes['gen_ai.request.model']),
    usage: isRawUsage(response.usage) ? rawUsage(response) : withCompaction(countedUsage(span, purpose), attributes),
  };
}

/** Spans are named `OPERATION SUBJECT`, but the AI SDK puts the model there. */
function subjectOf({ name: title, attributes }: Span, operation: string): string | null {
  const subject = title.startsWith(`${operation} `) ? title.slice(operation.length + 1) : '';
  return subject === attributes['gen_ai.request.model'] ? null : name(subject);
}

export function readConventions(span: Span): Reading | null {
  const { attributes } = span;
  const operation = text(attributes['gen_ai.operation.name'] ?? attributes['llm.request.type']);
  const kind = attributes['traceloop.span.kind'];
  const entity = name(attributes['traceloop.entity.name']);
  const agent = name(attributes['gen_ai.agent.name']);
  const counted = INPUT.some((key) => attributes[key] !== undefined);

  // Before the conventions had operations, a request was any span with a model and counts.
  if (TURNS.includes(operation) || (!operation && !kind && counted && attributes['gen_ai.request.model'])) {
    return { role: 'request', agent, call: () => readCall(span, 'turn') };
  }
  // The AI SDK wraps these in a span of the same operation, which has no counts.
  if (SIDE_REQUESTS.includes(operation) && (counted || span.scope.name !== AI_SDK_SCOPE)) {
    return { role: 'request', agent, call: () => readCall(span, 'side') };
  }
  if (operation === 'execute_tool' || kind === 'tool') {
    const tool = attributes['gen_ai.tool.name'] ?? entity ?? subjectOf(span, operation);
    return { role: 'tool', agent, tool, callId: attributes['gen_ai.tool.call.id'] };
  }
  if (kind === 'agent') return { role: 'agent', agent: entity ?? agent };
  if (operation === 'invoke_agent') {
    return { role: 'agent', agent: agent ?? subjectOf(span, operation) ?? name(attributes['gen_ai.agent.id']) };
  }
  return operation || kind ? { role: 'step', agent } : null;
}
