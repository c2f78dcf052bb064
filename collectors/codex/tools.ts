import type { EventFact, Fact } from '@/lib/core/facts';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { type Place, toolCallOf } from '../builders';
import { name, text } from '../fields';
import type { AdapterContext } from '../format';
import { addMcpUses } from '../uses';
import { idWithin } from './threads';

export const SHELL_TOOL = 'exec_command';
export const SPAWN_TOOL = 'spawn_agent';

/** Codex spells a server's name this way in tool names, but not in its events. */
export const identifier = (value: unknown): string => text(value).replace(/\W/g, '_');

export const mcpToolName = (server: unknown, tool: unknown): string | null =>
  text(server) && text(tool) ? name(identifier(`mcp__${server}__${tool}`)) : null;

/** One spelling for all channels: `mcp__SERVER__TOOL`, and the bare name for Codex's own tools. */
export function toolName(tool: unknown, namespace?: unknown): string | null {
  if (text(tool).startsWith('mcp__')) return name(identifier(tool));
  return mcpToolName(text(namespace).match(/^mcp__(.+?)(?:__)?$/)?.[1], tool) ?? name(tool);
}

export function callId(place: Place, call: unknown): string | null {
  return text(call) ? idWithin(place, 'call', call) : null;
}

export function addToolCall(
  context: AdapterContext,
  event: EventFact,
  tool: string | null,
  outcome: ToolOutcome,
  known?: Partial<Fact<'toolCalls'>>,
): void {
  context.facts.add('toolCalls', toolCallOf(event, tool, outcome, known));
  addMcpUses(context, event, tool);
}
