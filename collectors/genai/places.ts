// A span knows only its parent, which ends after it and so arrives later. Each span is therefore a place,
// (trace, span), and an alias passes whatever happened there on to its parent, until an agent's span keeps it.
import { claimOf } from '@/lib/core/claims';
import { cleanName } from '@/lib/core/text';
import { describeSession, describeThread, type Place } from '../builders';
import { name } from '../fields';
import type { AdapterContext } from '../format';
import type { Span } from '../otlp-records';
import { firstName, type Reading } from './reading';

export const CLIENT = 'home-made';

const CONVERSATION = [
  'gen_ai.conversation.id',
  'session.id',
  ...['sessionId', 'conversationId', 'threadId'].map((key) => `ai.telemetry.metadata.${key}`),
  ...['session_id', 'conversation_id', 'thread_id'].map((key) => `traceloop.association.properties.${key}`),
];

const conversationOf = (span: Span): string | null => firstName(span.attributes, ...CONVERSATION);

/** For work that names its agent, but no invocation of it. */
export function placeOfAgent(session: string, agent: string | null): Place {
  return { session, thread: agent ? cleanName(`agent:${agent}`) : '' };
}

export function nameThread(context: AdapterContext, place: Place, agent: string | null, agentClaim: number): void {
  if (agent) describeThread(context, place, { agent, agentClaim });
}

function move({ facts }: AdapterContext, from: Place, to: Place, tentative = false): void {
  if (from.session === to.session && from.thread === to.thread) return;
  facts.add('aliases', { toSession: to.session, toThread: to.thread, tentative, ...from });
}

/** A span that is not about agents may still lie between an agent and its requests. */
export function passThrough(context: AdapterContext, { traceId: session, spanId, parentSpanId }: Span): void {
  if (session && spanId) move(context, { session, thread: spanId }, { session, thread: parentSpanId }, true);
}

/** Where what happens in a span belongs, as far as that span can tell. */
export function placeOf(span: Span, { role, agent }: Reading): Place {
  const session = conversationOf(span) ?? span.traceId;
  // An agent without a name is part of whichever agent called it.
  if (role === 'agent' && agent) return { session, thread: span.spanId };
  return span.parentSpanId ? { session: span.traceId, thread: span.parentSpanId } : placeOfAgent(session, agent);
}

function describeSessions(context: AdapterContext, span: Span, at: number): void {
  const service = name(span.resource['service.name']);
  const project = service?.startsWith('unknown_service') ? null : service;
  // A trace can cross services. It belongs to the first.
  const known = project ? { project, projectClaim: claimOf('witnessed', at) } : {};
  describeSession(context, CLIENT, span.traceId, known);
  describeSession(context, CLIENT, conversationOf(span) ?? span.traceId, known);
}

/** Joins a span about agents to its trace. */
export function linkSpan(context: AdapterContext, span: Span, reading: Reading, at: number): void {
  const { traceId, spanId, parentSpanId } = span;
  const place = placeOf(span, reading);
  describeSessions(context, span, at);
  move(context, { session: traceId, thread: spanId }, place);

  if (place.thread !== spanId) {
    // This names the run while its own span is still open.
    nameThread(context, place, reading.agent, claimOf('vague', at));
    move(context, { session: traceId, thread: '' }, { session: conversationOf(span) ?? traceId, thread: '' });
    return;
  }
  // Its parent is a span, usually a tool's, whose aliases lead to the calling agent's thread.
  const parent = parentSpanId ? `caller:${spanId}` : null;
  if (parent) move(context, { session: place.session, thread: parent }, { session: traceId, thread: parentSpanId });
  describeThread(context, place, { agent: reading.agent, agentClaim: claimOf('witnessed', at), parent });
}
