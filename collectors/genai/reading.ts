import type { EventFact, Fact } from '@/lib/core/facts';
import { name, numeric, object, parseJson, text, tokens } from '../fields';
import type { Json } from '../format';

/** Makes a call's request, then any that the provider billed apart from it. */
export type Usage = (event: EventFact) => Fact<'requests'>[];

export interface ModelCall {
  responseId: string | null;
  /** The model that answered. The one asked for may be an alias. */
  answeredBy: string | null;
  askedFor: string | null;
  /** Null when the span has no token counts. */
  usage: Usage | null;
}

/** What a span about agents says, whichever convention it follows. A `step` only joins others, or restates them. */
export type Reading = { agent: string | null } & (
  | { role: 'agent' | 'step' }
  | { role: 'tool'; tool: unknown; callId: unknown }
  | { role: 'request'; call(): ModelCall }
);

export function firstName(attributes: Json, ...keys: string[]): string | null {
  for (const key of keys) {
    const value = attributes[key];
    const found = name(Number.isSafeInteger(value) ? String(value) : value);
    if (found) return found;
  }
  return null;
}

export function firstTokens(attributes: Json, ...keys: string[]): number | null {
  return tokens(numeric(keys.map((key) => attributes[key]).find((value) => value !== undefined && value !== null)));
}

/** Empty unless the attribute is a whole JSON object. Exporters cut long values short. */
export function jsonIn(attribute: unknown): Json {
  return object(text(attribute).startsWith('{') ? parseJson(attribute) : null);
}
