import type { EventFact, Fact } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind, ToolOutcome } from '@/lib/core/vocabulary';
import { addListing, toolCallOf } from '../builders';
import { name } from '../fields';
import type { AdapterContext } from '../format';

type Unkeyed = Fact<'toolCalls'>['unkeyed'];

const BUILT_IN: Partial<Record<ComponentKind, string[]>> = {
  agent: ['browser_agent', 'cli_help', 'codebase_investigator', 'confucius', 'generalist'],
  skill: ['antigravity-support', 'skill-creator'],
};

const isBuiltIn = (kind: ComponentKind, component: string): boolean => BUILT_IN[kind]?.includes(component) ?? false;

export interface Used {
  kind: ComponentKind;
  name: string | null;
}

export function addUse({ facts }: AdapterContext, event: EventFact, used: Used, unkeyed: Unkeyed): void {
  if (!used.name) return;
  const builtIn = isBuiltIn(used.kind, used.name);
  facts.add('componentUses', { ...event, kind: used.kind, name: used.name, builtIn, unkeyed });
}

interface Call extends Partial<Pick<Fact<'toolCalls'>, 'resultChars' | 'compared'>> {
  tool: string | null;
  outcome: ToolOutcome;
  requested: Used | null;
  unkeyed: Unkeyed;
}

/** Records a tool call, and the components that it asks for. An attempt counts: it shows demand. */
export function addToolCall(context: AdapterContext, event: EventFact, call: Call): void {
  const { tool, outcome, requested, unkeyed } = call;
  context.facts.add('toolCalls', toolCallOf(event, tool, outcome, call));
  if (requested) addUse(context, event, requested, unkeyed);
  const server = name(mcpServerOf(tool ?? ''));
  if (!server) return;
  addUse(context, event, { kind: 'mcp-tool', name: tool }, unkeyed);
  addUse(context, event, { kind: 'mcp-server', name: server }, unkeyed);
}

export function addOffered(context: AdapterContext, session: string, offered: (Used & { chars: number })[]): void {
  const named = offered.flatMap(({ kind, name, chars }) =>
    name ? [{ kind, name, chars, builtIn: isBuiltIn(kind, name) }] : [],
  );
  addListing(context, { session, thread: '' }, null, named);
}
