import { claimOf } from '@/lib/core/claims';
import type { EventFact, Fact } from '@/lib/core/facts';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { addSignal, eventOf, toolCallOf } from '../builders';
import { identifier, name, text } from '../fields';
import { type AdapterContext, Skip } from '../format';
import { shortHash } from '../hash';
import type { Span } from '../otlp-records';
import { readAiSdk } from './ai-sdk';
import { AI_SDK_SCOPE, readConventions } from './conventions';
import { readOpenInference } from './openinference';
import { linkSpan, passThrough, placeOf } from './places';
import { firstName, type ModelCall, type Reading, type Usage } from './reading';

/** Providers' ids are longer. Gateways and local servers reuse short ones, such as `chatcmpl-7` and `call_0`. */
const UNIQUE_ID_CHARS = 20;
/** It wraps the Anthropic SDK's own span, which reports the same failure with its status. */
const RESTATES_ERRORS = '@arizeai/openinference-instrumentation-anthropic';
const HELPER_SCOPE = 'harnessmeter/otel';

/** A span can carry the attributes of several conventions. Those of its own emitter are the fullest. */
function interpret(span: Span): Reading | null {
  const conventional = readConventions(span);
  if (conventional && span.scope.name === AI_SDK_SCOPE) return conventional;
  return readAiSdk(span) ?? readOpenInference(span) ?? conventional;
}

/** A status or the class of an error. Anything longer may be a message, which can quote content. */
function errorCode({ attributes }: Span): string | null {
  const status = firstName(attributes, 'http.response.status_code');
  const code = Number(status) >= 400 ? status : firstName(attributes, 'error.type');
  return code && /^[\w.:-]{1,64}$/.test(code) ? code : null;
}

const hasFailed = (span: Span): boolean => span.failed || Boolean(span.attributes['error.type']);

const wasCancelled = (span: Span): boolean => /Abort|Cancel/i.test(text(span.attributes['error.type']));

function outcomeOf(span: Span): ToolOutcome {
  if (!hasFailed(span)) return 'ok';
  const type = text(span.attributes['error.type']);
  if (/NoSuchTool|ToolNotFound/.test(type)) return 'unknownTool';
  if (/InvalidTool(Input|Arguments)/.test(type)) return 'invalidInput';
  return wasCancelled(span) ? 'interrupted' : 'failed';
}

function keyedRequests(usage: Usage, event: EventFact, responseId: string | null, trace: string): Fact<'requests'>[] {
  // If another instrumentation saw the same call with its id, the rollups count that one instead.
  if (!responseId) return usage(event).map((request) => ({ ...request, unkeyed: 'traces' }));
  if (responseId.length >= UNIQUE_ID_CHARS) return usage({ ...event, id: responseId });
  return usage({ ...event, id: `${responseId}#${shortHash(trace)}#${usage(event)[0]?.prompt}` });
}

function addCall({ facts }: AdapterContext, span: Span, placed: EventFact, call: ModelCall): void {
  const detailClaim = claimOf(call.answeredBy ? 'witnessed' : 'vague');
  const event = { ...placed, detailClaim, model: call.answeredBy ?? call.askedFor };
  const failed = hasFailed(span);
  const apiError = failed && !wasCancelled(span);
  if (!call.usage && !apiError) throw new Skip('a request span without token counts');

  for (const request of call.usage ? keyedRequests(call.usage, event, call.responseId, span.traceId) : []) {
    facts.add('requests', failed ? { ...request, final: false } : request);
  }
  if (apiError && span.scope.name !== RESTATES_ERRORS) {
    addSignal({ facts }, event, 'api-error', { code: errorCode(span) });
  }
}

export function readSpan(context: AdapterContext, span: Span): boolean {
  const reading = interpret(span);
  if (!reading) {
    passThrough(context, span);
    return false;
  }
  const { traceId, spanId, startedAt: at } = span;
  if (!traceId || !spanId) throw new Skip('a span without a trace id or a span id');
  if (at === null) throw new Skip('a missing or impossible time');
  // Even if its counts are then refused, the tools and agents below this span must find their way up.
  linkSpan(context, span, reading, at);

  // Of two spans around one call, the outer one places it. Our helper's does if any: the user named that agent.
  const claim = claimOf(span.scope.name === HELPER_SCOPE ? 'proven' : 'witnessed', at);
  const event = eventOf({ id: `span:${traceId}:${spanId}`, ...placeOf(span, reading), claim, at });
  if (reading.role === 'request') addCall(context, span, event, reading.call());
  if (reading.role === 'tool') {
    const callId = name(reading.callId) ?? '';
    const id = callId.length >= UNIQUE_ID_CHARS ? `call:${shortHash(traceId, callId)}` : event.id;
    context.facts.add('toolCalls', toolCallOf({ ...event, id }, identifier(reading.tool), outcomeOf(span)));
  }
  return true;
}
