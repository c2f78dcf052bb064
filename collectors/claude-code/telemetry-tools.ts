import type { EventFact } from '@/lib/core/facts';
import type { ComponentKind, ToolOutcome } from '@/lib/core/vocabulary';
import { addSignal, toolCallOf } from '../builders';
import { chosenName, count, identifier, name, numeric, object, parseJson, text } from '../fields';
import type { Json } from '../format';
import { addComponentUse, addMcpUses } from '../uses';
import { isBuiltIn } from './built-ins';
import { isReusedCallId } from './call-ids';
import { addCallSignal, readPermission } from './call-signals';
import { mcpServerName } from './component-uses';
import { capHitBy } from './limits';
import { HIDDEN_NAMES, type Report } from './telemetry-report';

/** Present only when tool details are logged. It holds commands too, so only names are taken from it. */
const parametersOf = ({ attributes }: Report): Json => object(parseJson(attributes.tool_parameters));

function toolOf(report: Report, parameters: Json): string | null {
  const { mcp_server_name: server, mcp_tool_name: tool } = parameters;
  if (server && tool && !HIDDEN_NAMES.includes(server))
    return name(`mcp__${mcpServerName(server)}__${mcpServerName(tool)}`);
  return HIDDEN_NAMES.includes(report.attributes.tool_name) ? null : identifier(report.attributes.tool_name);
}

function addUse(
  { context, channel }: Report,
  event: EventFact,
  kind: ComponentKind,
  value: unknown,
  keyed: boolean,
): void {
  const used = HIDDEN_NAMES.includes(value) ? null : name(value);
  if (!used) return;
  const unkeyed = keyed ? null : channel;
  addComponentUse(context, event, kind, used, { builtIn: isBuiltIn(kind, used), unkeyed });
}

function addCall(report: Report, outcome: ToolOutcome): void {
  const id = name(report.attributes.tool_use_id);
  const keyed = id !== null && !isReusedCallId(id);
  // A call is reported when it is decided and when it ends. Without a key, only its last event may count.
  if (!keyed && (outcome === 'noResult' || report.channel === 'traces')) return;
  const parameters = parametersOf(report);
  const tool = toolOf(report, parameters);
  const event = report.event(keyed ? id : null);
  const { context, attributes } = report;
  const known = { request: name(attributes.request_id), unkeyed: keyed ? null : report.channel };
  // Bytes stand in for characters.
  context.facts.add(
    'toolCalls',
    toolCallOf(event, tool, outcome, { resultChars: count(numeric(attributes.tool_result_size_bytes)), ...known }),
  );
  if (keyed) {
    readPermission(context, event, attributes.source);
    // Without tool details there is only the error's type.
    const refused = attributes.error === undefined && attributes.error_type === 'AgentPreconditionError';
    const cap = refused ? { amount: null } : capHitBy(tool === 'SendMessage' ? null : tool, text(attributes.error));
    if (cap) addCallSignal(context, event, 'spawn-limit', { amount: cap.amount });
  }

  addUse(report, event, 'agent', chosenName(parameters.subagent_type), keyed);
  addMcpUses(context, event, tool, known.unkeyed);
}

export function readToolDecision(report: Report): void {
  const { decision, source } = report.attributes;
  addCall(report, decision !== 'reject' ? 'noResult' : source === 'hook' ? 'blocked' : 'denied');
}

export function readToolResult(report: Report): void {
  addCall(report, report.isFalse('success') ? 'failed' : 'ok');
}

/** It has no outcome, but unlike the events it names the agent and the MCP tool. */
export function readToolSpan(report: Report): void {
  addCall(report, 'noResult');
}

/** It sums all the hooks of one firing, ours included, and names none. */
export function readHookFiring({ context, attributes, channel, event }: Report): void {
  const figure = (attribute: string): number => count(numeric(attributes[attribute])) ?? 0;
  const firing = identifier(attributes.hook_name);
  if (!firing) return;
  const [addedChars, failures] = [
    figure('additional_context_chars'),
    figure('num_non_blocking_error') + figure('num_cancelled'),
  ];
  context.facts.add('hookRuns', {
    ...event(null),
    channel,
    firing,
    script: null,
    hooks: figure('num_hooks'),
    addedChars,
    outcome: figure('num_blocking') > 0 ? 'blocked' : failures > 0 ? 'failed' : addedChars > 0 ? 'context' : 'ok',
    durationMs: count(numeric(attributes.total_duration_ms)),
  });
}

/** It names no call, so it counts only where the transcript shows fewer uses. */
export function readSkillActivation(report: Report): void {
  const kind = report.attributes.invocation_trigger === 'user-slash' ? 'command' : 'skill';
  const [event, skill] = [report.event(null), report.attributes['skill.name']];
  if (HIDDEN_NAMES.includes(skill)) addSignal(report.context, event, 'possible-use', { code: 'skill' });
  else addUse(report, event, kind, skill, false);
}

/** Its token total covers the last request only. All it adds is the agent's type. */
export function readSubagent(report: Report): void {
  if (report.thread) report.event(null);
}
