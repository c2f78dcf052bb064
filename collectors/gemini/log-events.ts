import { hookScriptName } from '@/lib/core/harness/hook-names';
import { isOwnHook } from '@/lib/core/harness/own-hook';
import type { Purpose, ToolOutcome } from '@/lib/core/vocabulary';
import { addSignal, compactionOf } from '../builders';
import { count, list, name, numeric, object, parseJson, text, tokens } from '../fields';
import type { Json } from '../format';
import { addOffered, addToolCall, addUse } from './components';
import { eventIn, type LogEntry, numbered } from './log-entry';
import { outcomeOf } from './outcomes';
import { requestFrom } from './requests';
import { nameAgent } from './sessions';
import { mcpServerName, requestedBy, toolName } from './tool-names';

const COMPRESSORS = ['utility_compressor', 'utility_state_snapshot_processor'];

/** Older versions give no role. */
function purposeOf(role: string): Purpose {
  if (COMPRESSORS.includes(role)) return 'compaction';
  return role.startsWith('utility') ? 'side' : 'turn';
}

function readResponse(entry: LogEntry): void {
  const { attributes, context } = entry;
  const usage = {
    input: attributes.input_token_count,
    cached: attributes.cached_content_token_count,
    tool: attributes.tool_token_count,
    output: attributes.output_token_count,
    thoughts: attributes.thoughts_token_count,
  };
  const request = requestFrom(eventIn(entry, 'witnessed'), usage, purposeOf(text(attributes.role)));
  if (request) context.facts.add('requests', request);
}

function readError(entry: LogEntry): void {
  const { attributes, context } = entry;
  const code = name(count(numeric(attributes.status_code))?.toString()) ?? name(attributes['error.type']);
  addSignal(context, eventIn(entry, 'witnessed', code), 'api-error', { code });
}

function outcomeOfLog({ success, decision, error, error_type: errorType }: Json): ToolOutcome {
  const failed = success !== true && success !== 'true';
  if (failed && decision === 'reject') return 'denied';
  if (failed && !error && !errorType) return 'interrupted';
  return outcomeOf(null, { failed, errorType, error });
}

function readToolCall(entry: LogEntry): void {
  const { function_name: called, function_args: args, duration_ms, content_length, mcp_server_name } = entry.attributes;
  const tool = toolName(called, mcp_server_name);
  const outcome = outcomeOfLog(entry.attributes);
  const sizes = [duration_ms, content_length].map((size) => count(numeric(size)));
  const event = numbered(entry, eventIn(entry, 'witnessed', tool, outcome, sizes));
  // Arguments are logged only along with prompts. A subagent's start has a record of its own.
  const requested = requestedBy(called, parseJson(args));
  const skill = requested?.kind === 'skill' ? requested : null;
  addToolCall(entry.context, event, { tool, outcome, requested: skill, unkeyed: 'logs' });
}

function readCompression(entry: LogEntry): void {
  const preTokens = tokens(numeric(entry.attributes.tokens_before));
  const postTokens = tokens(numeric(entry.attributes.tokens_after));
  // An attempt that saves nothing is logged too, and then thrown away.
  if (preTokens !== null && postTokens !== null && postTokens >= preTokens) return;
  // It does not say whether a subagent was the one compressed.
  const event = eventIn(entry, 'vague', preTokens, postTokens);
  entry.context.facts.add('compactions', compactionOf(event, 'logs', { preTokens, postTokens }));
}

function readAgent({ context, session, attributes }: LogEntry): void {
  const thread = name(attributes.agent_id);
  if (thread) nameAgent(context, { session, thread }, name(attributes.agent_name), 'witnessed');
}

function readAgentStart(entry: LogEntry): void {
  const { agent_id, agent_name } = entry.attributes;
  addUse(entry.context, eventIn(entry, 'vague', name(agent_id)), { kind: 'agent', name: name(agent_name) }, 'logs');
  readAgent(entry);
}

/** A hook goes by its event: its command can hold secrets. */
const BLOCKING_EXIT_CODE = 2;

function readHookCall(entry: LogEntry): void {
  if (isOwnHook(entry.attributes.hook_name)) return;
  const hook = name(entry.attributes.hook_event_name);
  const event = numbered(entry, eventIn(entry, 'vague', hook));
  addUse(entry.context, event, { kind: 'hook', name: hook }, 'logs');
  if (!hook) return;
  const { hook_name: command, duration_ms: duration, exit_code: exitCode, success } = entry.attributes;
  entry.context.facts.add('hookRuns', {
    ...event,
    channel: 'logs',
    firing: hook,
    script: name(hookScriptName(text(command))),
    hooks: 1,
    addedChars: null,
    outcome: numeric(exitCode) === BLOCKING_EXIT_CODE ? 'blocked' : String(success) === 'false' ? 'failed' : 'ok',
    durationMs: count(numeric(duration)),
  });
}

function readConfiguredServers({ context, session, attributes }: LogEntry): void {
  const servers = text(attributes.mcp_servers).split(',').map(mcpServerName);
  addOffered(
    context,
    session,
    servers.map((server) => ({ kind: 'mcp-server', name: name(server), chars: 0 })),
  );
}

const LISTED_AGENT = /<subagent>\s*<name>([\w.-]+)<\/name>\s*<description>[^<]*/g;

/**
 * This record's token counts repeat the response's. Its system prompt lists skills as well as subagents, but telemetry
 * may not show a skill's use, and a listing would then make it look unused.
 */
function readOfferedAgents({ context, session, attributes }: LogEntry): void {
  const parts = list(parseJson(attributes['gen_ai.system_instructions']));
  const entries = parts.flatMap((part) => [...text(object(part).content).matchAll(LISTED_AGENT)]);
  addOffered(
    context,
    session,
    entries.map(([entry, agent]) => ({ kind: 'agent', name: name(agent), chars: entry.length })),
  );
}

export const LOG_READERS = new Map<string, (entry: LogEntry) => void>([
  ['gemini_cli.api_response', readResponse],
  ['gemini_cli.api_error', readError],
  ['gemini_cli.tool_call', readToolCall],
  ['gemini_cli.chat_compression', readCompression],
  ['gemini_cli.agent.start', readAgentStart],
  ['gemini_cli.agent.finish', readAgent],
  ['gemini_cli.hook_call', readHookCall],
  ['gemini_cli.config', readConfiguredServers],
  ['gen_ai.client.inference.operation.details', readOfferedAgents],
]);
