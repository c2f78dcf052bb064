import { modelName } from '../anthropic-usage';
import { name, text } from '../fields';
import type { Json } from '../format';
import type { Span } from '../otlp-records';
import { usageOf } from './counts';
import { isRawUsage, rawUsage } from './raw-usage';
import { firstName, firstTokens, jsonIn, type ModelCall, type Reading, type Usage } from './reading';

function countedUsage(attributes: Json, purpose: 'turn' | 'side'): Usage | null {
  const read = (key: string): number | null => firstTokens(attributes, `llm.token_count.${key}`);
  return usageOf(
    {
      input: read('prompt'),
      output: read('completion'),
      total: read('total'),
      cacheRead: read('prompt_details.cache_read'),
      cacheWrite: read('prompt_details.cache_write'),
      reasoning: read('completion_details.reasoning'),
    },
    { purpose },
  );
}

/** The API's response, if the output is that. It can also be the model's own words, which may be JSON too. */
function responseIn(attributes: Json): Json | null {
  if (attributes['output.mime_type'] !== 'application/json') return null;
  const output = jsonIn(attributes['output.value']);
  return isRawUsage(output.usage) && typeof output.model === 'string' ? output : null;
}

function readCall(attributes: Json, purpose: 'turn' | 'side'): ModelCall {
  const response = responseIn(attributes);
  return {
    responseId: name(response?.id ?? attributes['gen_ai.response.id']),
    answeredBy: modelName(attributes['llm.response.model_name'] ?? response?.model),
    askedFor: modelName(firstName(attributes, 'llm.model_name', 'embedding.model_name')),
    // The response also has the one-hour writes, the tier and the searches.
    usage: response ? rawUsage(response) : countedUsage(attributes, purpose),
  };
}

export function readOpenInference({ name: title, attributes }: Span): Reading | null {
  const agent = name(attributes['agent.name']);
  switch (text(attributes['openinference.span.kind']).toUpperCase()) {
    case '':
      return null;
    case 'LLM':
      return { role: 'request', agent, call: () => readCall(attributes, 'turn') };
    case 'EMBEDDING':
      return { role: 'request', agent, call: () => readCall(attributes, 'side') };
    case 'TOOL':
      return {
        role: 'tool',
        agent,
        tool: attributes['tool.name'] ?? title,
        callId: attributes['tool.id'] ?? attributes['tool_call.id'],
      };
    case 'AGENT':
      return { role: 'agent', agent: agent ?? name(title) };
    default:
      return { role: 'step', agent };
  }
}
