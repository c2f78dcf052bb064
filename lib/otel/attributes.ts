// All that the helper takes from a response or an error, by allow-list.
import type { Attributes } from '@opentelemetry/api';

type Fields = Record<string, unknown>;

/** The fields of a `usage` object whose text bears on the price. Of the rest, only numbers are kept. */
const TERMS = ['service_tier', 'speed', 'inference_geo', 'type', 'model'];

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function withoutText(key: string, value: unknown): unknown {
  return typeof value === 'string' && !TERMS.includes(key) ? undefined : value;
}

export function responseAttributes(response: unknown): Attributes {
  const { id, model, usage, service_tier, output } = fieldsOf(response);
  const searches = (Array.isArray(output) ? output : [])
    .map((item) => ({ type: fieldsOf(item).type }))
    .filter(({ type }) => type === 'web_search_call');
  return {
    'gen_ai.response.id': textOf(id),
    'gen_ai.response.model': textOf(model),
    'harnessmeter.response': JSON.stringify({ usage, service_tier, output: searches }, withoutText),
  };
}

/** The HTTP status or the class. A message can quote content. */
export function errorType(error: unknown): string {
  const { status } = fieldsOf(error);
  if (typeof status === 'number') return String(status);
  if (!(error instanceof Error)) return '_OTHER';
  return error.name === 'Error' ? error.constructor.name : error.name;
}
