// What the model was offered. Only names and sizes are kept.
import type { ListedComponent } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { addListing } from '../builders';
import { list, name, object, text, time } from '../fields';
import type { Json } from '../format';
import { isBuiltIn } from './built-ins';
import { mcpServerName } from './component-uses';
import { instructionName } from './project';
import type { Line, Transcript } from './transcript';

function listed(kind: ComponentKind, value: unknown, chars: number, builtIns?: unknown[]): ListedComponent[] {
  const known = name(value);
  return known ? [{ kind, name: known, chars, builtIn: builtIns?.includes(known) ?? isBuiltIn(kind, known) }] : [];
}

/** Entries are `- name: description`, and a description can run over several lines, bullets included. */
function skills({ content, names, skillCount }: Json): ListedComponent[] {
  const sizes = new Map<unknown, number>(list(names).map((skill) => [skill, 0]));
  const named = sizes.size > 0;
  let current: string | undefined;
  for (const row of text(content).split('\n')) {
    const entry = row.match(named ? /^- (.+?)(?:: |$)/ : /^- ([\w.:/@-]+?)(?:: |$)/)?.[1];
    if (entry && (!named || sizes.has(entry))) current = entry;
    if (current) sizes.set(current, (sizes.get(current) ?? 0) + row.length + 1);
  }
  // Too many entries means that a bullet in some description passed for a name, and there is no telling which.
  if (!named && typeof skillCount === 'number' && sizes.size > skillCount) return [];
  return [...sizes].flatMap(([skill, chars]) => listed('skill', skill, chars));
}

function agents({ addedTypes, addedLines, builtInTypes }: Json): ListedComponent[] {
  const builtIns = Array.isArray(builtInTypes) ? builtInTypes : undefined;
  return list(addedTypes).flatMap((agent, index) =>
    listed('agent', agent, text(list(addedLines)[index]).length, builtIns),
  );
}

interface SizedTool {
  tool: string;
  chars: number;
}

function mcpTools(tools: SizedTool[]): ListedComponent[] {
  const offered = tools.filter(({ tool }) => mcpServerOf(tool));
  const servers = new Set(offered.map(({ tool }) => mcpServerOf(tool)));
  return [
    ...[...servers].flatMap((server) => listed('mcp-server', server, 0)),
    ...offered.flatMap(({ tool, chars }) => listed('mcp-tool', tool, chars)),
  ];
}

/** A deferred tool costs only its name. */
const deferredTools = ({ addedNames }: Json): ListedComponent[] =>
  mcpTools(list(addedNames).map((tool) => ({ tool: text(tool), chars: text(tool).length + 1 })));

const mcpInstructions = ({ addedNames, addedBlocks }: Json): ListedComponent[] =>
  list(addedNames).flatMap((server, index) =>
    listed('mcp-server', mcpServerName(server), text(list(addedBlocks)[index]).length),
  );

function addListed({ context }: Transcript, line: Line, offered: ListedComponent[]): void {
  addListing(context, line, time(line.record.timestamp), offered);
}

export function readListings(transcript: Transcript, line: Line, attachment: Json): void {
  const instructionFile = (file: unknown): ListedComponent[] => {
    const { path, content, isRule } = object(file);
    const known = instructionName(transcript, line, text(path));
    return listed(isRule || known.includes('.claude/rules/') ? 'rule' : 'instructions', known, text(content).length);
  };
  const { type } = attachment;
  if (type === 'skill_listing') addListed(transcript, line, skills(attachment));
  else if (type === 'agent_listing_delta') addListed(transcript, line, agents(attachment));
  else if (type === 'deferred_tools_delta') addListed(transcript, line, deferredTools(attachment));
  else if (type === 'mcp_instructions_delta') addListed(transcript, line, mcpInstructions(attachment));
  else if (type === 'instructions') addListed(transcript, line, list(attachment.files).flatMap(instructionFile));
  else if (type === 'nested_memory') addListed(transcript, line, instructionFile(attachment.content));
}

/** Tools sent with their whole schema. */
export function addOfferedTools(transcript: Transcript, line: Line, tools: SizedTool[]): void {
  addListed(transcript, line, mcpTools(tools));
}
