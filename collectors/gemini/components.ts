import type { EventFact, Fact } from '@/lib/core/facts';
import type { ComponentKind, ToolOutcome } from '@/lib/core/vocabulary';
import { addListing, toolCallOf } from '../builders';
import type { AdapterContext } from '../format';
import { addComponentUse, addMcpUses } from '../uses';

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

export function addUse(context: AdapterContext, event: EventFact, { kind, name }: Used, unkeyed: Unkeyed): void {
  if (name) addComponentUse(context, event, kind, name, { builtIn: isBuiltIn(kind, name), unkeyed });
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
  addMcpUses(context, event, tool, unkeyed);
}

export function addOffered(context: AdapterContext, session: string, offered: (Used & { chars: number })[]): void {
  const named = offered.flatMap(({ kind, name, chars }) =>
    name ? [{ kind, name, chars, builtIn: isBuiltIn(kind, name) }] : [],
  );
  addListing(context, { session, thread: '' }, null, named);
}
