// The `ai.*` spans of the AI SDK 5 and 6, and of 7 with `LegacyOpenTelemetry`.
import { modelName } from '../anthropic-usage';
import { list, name, object, text, tokens } from '../fields';
import type { Json } from '../format';
import type { Span } from '../otlp-records';
import { tierOf, usageOf } from './counts';
import { isRawUsage, rawUsage } from './raw-usage';
import { firstTokens, jsonIn, type ModelCall, type Reading, type Usage } from './reading';

/** Version 5 passes on the input count of these providers, which leaves out the cache. Later ones add it in. */
function inputIsUncached(attributes: Json): boolean {
  const version = text(attributes['ai.request.headers.user-agent']).match(/\bai\/(\d+)\./)?.[1];
  const later = version ? Number(version) > 5 : 'ai.usage.inputTokenDetails.noCacheTokens' in attributes;
  return !later && /anthropic|bedrock/.test(text(attributes['ai.model.provider']));
}

function readUsage(attributes: Json): Usage | null {
  const read = (...keys: string[]): number | null => firstTokens(attributes, ...keys.map((key) => `ai.usage.${key}`));
  const output = read('outputTokens', 'completionTokens') ?? firstTokens(attributes, 'gen_ai.usage.output_tokens');
  const metadata = jsonIn(attributes['ai.response.providerMetadata']);
  const [anthropic, openai] = [object(metadata.anthropic), object(metadata.openai)];

  // Only the provider's own object has the one-hour writes and, in version 5, the cache counts of every call.
  if (isRawUsage(anthropic.usage)) {
    const { usage } = anthropic;
    // Of a stream it may be the first snapshot. The SDK's own count is later, but adds up any iterations.
    const latest = list(usage.iterations).length > 0 ? 0 : (output ?? 0);
    return rawUsage({ usage: { ...usage, output_tokens: Math.max(tokens(usage.output_tokens) ?? 0, latest) } });
  }
  const written = anthropic.cacheCreationInputTokens ?? object(object(metadata.bedrock).usage).cacheWriteInputTokens;
  return usageOf(
    {
      input: read('inputTokens', 'promptTokens') ?? firstTokens(attributes, 'gen_ai.usage.input_tokens'),
      output,
      total: read('totalTokens'),
      cacheRead: read('inputTokenDetails.cacheReadTokens', 'cachedInputTokens'),
      cacheWrite: read('inputTokenDetails.cacheWriteTokens') ?? tokens(written),
      reasoning: read('outputTokenDetails.reasoningTokens', 'reasoningTokens'),
      inputIsUncached: inputIsUncached(attributes),
    },
    { tier: tierOf(openai.serviceTier) },
  );
}

function readCall(attributes: Json, usage: Usage | null): ModelCall {
  return {
    responseId: name(attributes['ai.response.id']),
    answeredBy: modelName(attributes['ai.response.model']),
    askedFor: modelName(attributes['ai.model.id']),
    usage,
  };
}

export function readAiSdk({ attributes }: Span): Reading | null {
  const operation = text(attributes['ai.operationId']);
  if (!operation.startsWith('ai.')) return null;
  const agent = name(attributes['ai.telemetry.functionId']);

  if (/\.do(Generate|Stream)$/.test(operation)) {
    return { role: 'request', agent, call: () => readCall(attributes, readUsage(attributes)) };
  }
  if (operation.endsWith('.doEmbed')) {
    const usage = (): Usage | null =>
      usageOf({ input: firstTokens(attributes, 'ai.usage.tokens'), output: 0 }, { purpose: 'side' });
    return { role: 'request', agent, call: () => readCall(attributes, usage()) };
  }
  if (operation === 'ai.toolCall') {
    return { role: 'tool', agent, tool: attributes['ai.toolCall.name'], callId: attributes['ai.toolCall.id'] };
  }
  return { role: /^ai\.((generate|stream)(Text|Object)|embed(Many)?)$/.test(operation) ? 'agent' : 'step', agent };
}
