import { claimOf } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import { addListing, describeSession, eventOf, type Place } from '../builders';
import type { TelemetryAdapter } from '../client';
import { addFilesRead } from '../component-files';
import { name, numeric, text, time } from '../fields';
import { type AdapterContext, type Json, Skip } from '../format';
import type { LogRecord } from '../otlp-records';
import { errorCodeOf } from './error-codes';
import { addApiError } from './errors';
import { mcpServers } from './listings';
import { outcomeOfOutput } from './outcomes';
import { adoptSpawned, adoptSubagent, CLIENT, nameSubagent, spawnedRole } from './threads';
import { addToolCall, callId, SPAWN_TOOL, toolName } from './tools';
import { requestFrom, requestId, tierOf, usageOf } from './usage';

/** A log names its thread, but not whether that is a subagent's. It is a session until an alias says otherwise. */
interface Log {
  context: AdapterContext;
  attributes: Json;
  place: Place;
  event(id: string | null): EventFact;
}

const REFUSALS: unknown[] = ['denied', 'abort'];

function readFailure({ context, attributes, event }: Log): void {
  const status = numeric(attributes['http.response.status_code']);
  const refused = typeof status === 'number' && status >= 400;
  const message = attributes['error.message'];
  if (refused || text(message)) addApiError(context, event('error'), refused ? String(status) : errorCodeOf(message));
}

/** Many records are called `response.completed`. Only one per request has counts. */
function readStreamEvent(log: Log): void {
  const { context, attributes, place } = log;
  if (attributes.input_token_count === undefined) {
    // A broken stream is logged where it breaks, and again for the response as a whole.
    if (attributes['event.kind'] === 'response.completed') readFailure(log);
    return;
  }
  const usage = usageOf({
    input_tokens: numeric(attributes.input_token_count),
    cached_input_tokens: numeric(attributes.cached_token_count),
    cache_write_input_tokens: numeric(attributes.cache_write_token_count),
    output_tokens: numeric(attributes.output_token_count),
    reasoning_output_tokens: numeric(attributes.reasoning_token_count),
  });
  // A WebSocket warm-up generates nothing, and is not spend.
  if (usage.output === 0) return;
  const tier = tierOf(attributes.service_tier);
  context.facts.add('requests', requestFrom(log.event(requestId(place, usage)), usage, { tier }));
}

function readDecision({ context, attributes, place, event }: Log): void {
  if (!REFUSALS.includes(attributes.decision)) return;
  const tool = toolName(attributes.tool_name, attributes.tool_namespace);
  addToolCall(context, event(callId(place, attributes.call_id)), tool, 'denied');
}

function readToolResult({ context, attributes, place, event }: Log): void {
  const tool = toolName(attributes.tool_name, attributes.tool_namespace);
  const output = text(attributes.output);
  // `success` is true for a command that exits with an error.
  const worded = outcomeOfOutput(output);
  const outcome = worded === 'ok' && String(attributes.success) === 'false' ? 'failed' : worded;
  const call = event(callId(place, attributes.call_id));
  addToolCall(context, call, tool, outcome);
  // Codex has no tool for skills, and its telemetry no listing that would give their names.
  addFilesRead(context, call, text(attributes.arguments));

  const subagent = tool === SPAWN_TOOL && adoptSpawned(context, place, output);
  if (subagent) nameSubagent(context, subagent, spawnedRole(attributes.arguments));
}

function readStart({ context, attributes, place }: Log): void {
  addListing(context, place, null, mcpServers(text(attributes.mcp_servers).split(',')));
}

function readSpawn(context: AdapterContext, attributes: Json): void {
  const [session, thread] = [name(attributes.sender_thread_id), name(attributes.receiver_thread_id)];
  if (attributes.kind !== 'spawn' || !session || !thread || session === thread) return;
  describeSession(context, CLIENT, session);
  adoptSubagent(context, { session, thread }, session);
}

const READERS = new Map<unknown, (log: Log) => void>([
  ['codex.conversation_starts', readStart],
  ['codex.api_request', readFailure],
  ['codex.websocket_request', readFailure],
  ['codex.sse_event', readStreamEvent],
  ['codex.tool_decision', readDecision],
  ['codex.tool_result', readToolResult],
]);

function readLog(context: AdapterContext, { attributes, resource, at: observed }: LogRecord): boolean {
  const kind = attributes['event.name'];
  if (kind === 'codex.agent_communication') readSpawn(context, attributes);
  const read = READERS.get(kind);
  if (!read) return text(kind).startsWith('codex.');

  const session = name(attributes['conversation.id']);
  if (!session) throw new Skip('an event without a conversation id');
  const place = { session, thread: '' };
  const stamp = attributes['event.timestamp'];
  const known = { at: stamp === undefined ? observed : time(stamp), model: name(attributes.model) };
  read({ context, attributes, place, event: (id) => eventOf({ id, claim: claimOf('vague'), ...place, ...known }) });
  const person = context.person ?? name(attributes['user.email']);
  describeSession(context, CLIENT, session, { person, team: name(resource.team) });
  return true;
}

export const telemetry: TelemetryAdapter = {
  // The service is named after whichever program embeds Codex, so the scope counts too. A home-made agent can be
  // named after Codex as well, but Codex is written in Rust.
  owns: ({ scope, resource }) =>
    /^codex_otel/.test(scope.name) ||
    (resource['telemetry.sdk.language'] === 'rust' && /^codex($|[_ -])/i.test(text(resource['service.name']))),
  readLog,
  // Spans restate the logs' usage. They are taken here so that no other adapter counts them.
  readSpan: (_context, { attributes }) => Object.keys(attributes).some((key) => key.startsWith('gen_ai.')),
};
