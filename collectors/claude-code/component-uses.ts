import type { EventFact, Fact } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { addSignal, toolCallOf } from '../builders';
import { addFilesRead } from '../component-files';
import { chosenName, identifier, name, object, remember, text } from '../fields';
import type { Json } from '../format';
import { shortHash } from '../hash';
import { addComponentUse, addMcpUses } from '../uses';
import { noteSpawn } from './agents';
import { isBuiltIn } from './built-ins';
import { keyOfCall } from './call-ids';
import type { Line, Transcript } from './transcript';

const MOST_OPEN_SENDS = 512;
const DEFAULT_SUBAGENT = 'general-purpose';
/** Commands that expand to a prompt start with their message. The client's own, such as /clear, start with their name. */
const INVOCATION = /^<command-message>[^<]*<\/command-message>\s*<command-name>\/?([^<\s]+)/;

/** The name in `/name arguments`. */
const invokedName = (value: unknown): string | null => name(text(value).match(/^\s*\/?(\S+)/)?.[1]);

export function addUse(
  { context }: Transcript,
  event: EventFact,
  kind: ComponentKind,
  used: string,
): Fact<'componentUses'> {
  return addComponentUse(context, event, kind, used, { builtIn: isBuiltIn(kind, used) });
}

/** Records a tool call, and the components that it asks for. An attempt counts: it shows demand. */
export function readToolUse(
  transcript: Transcript,
  reply: EventFact,
  block: Json,
  request: string | null,
): EventFact | null {
  const { facts } = transcript.context;
  const call = name(block.id);
  const tool = identifier(block.name);
  if (!call) return null;
  const id = keyOfCall(transcript.state, reply, call);
  const event = { ...reply, id };
  facts.add('toolCalls', toolCallOf(event, tool, 'noResult', { request }));

  const use = (kind: ComponentKind, used: string | null): void => {
    if (used) addUse(transcript, event, kind, used);
  };
  const input = object(block.input);
  if (tool === 'Agent' || tool === 'Task') {
    const agent = chosenName(input.subagent_type) ?? DEFAULT_SUBAGENT;
    use('agent', agent);
    noteSpawn(transcript, call, agent, input.prompt);
  } else if (tool === 'Skill' || tool === 'SlashCommand') {
    transcript.state.called = invokedName(input.skill ?? input.command);
    use(tool === 'Skill' ? 'skill' : 'command', transcript.state.called);
  } else if (tool === 'Read' || tool === 'Bash') {
    addFilesRead(transcript.context, event, text(input.file_path ?? input.command));
  } else if (tool === 'SendMessage') {
    const to = input.to ?? input.recipient;
    remember(transcript.state.sends, [id, to === '*' ? to : chosenName(to)], MOST_OPEN_SENDS);
  } else if (tool === 'ReadMcpResourceTool' || tool === 'ListMcpResourcesTool') {
    use('mcp-server', mcpServerName(input.server));
  } else {
    addMcpUses(transcript.context, event, tool);
  }
  return event;
}

/** A server's name as it is spelt inside its tools' names. */
export const mcpServerName = (value: unknown): string | null => name(text(value).replace(/[^\w-]/g, '_'));

export function readInvocation(transcript: Transcript, line: Line, prompt: string): void {
  const command = name(prompt.match(INVOCATION)?.[1]);
  // Older versions echo the model's own call in the form of a typed one.
  if (!command || command === transcript.state.called) return;
  const server = name(mcpServerOf(command));
  const event = transcript.event(line, name(line.record.uuid));
  transcript.state.invocation = addUse(transcript, event, 'command', command);
  if (server) addUse(transcript, event, 'mcp-server', server);
}

/** A person can attach a server's resource with `@server:uri`, which makes no call. */
export function readResource(transcript: Transcript, line: Line, { server }: Json): void {
  const used = mcpServerName(server);
  if (used) addUse(transcript, transcript.event(line, name(line.record.uuid)), 'mcp-server', used);
}

/** `claude --agent NAME` is noted in a line without a time, so it is recorded with the next reply. */
export function confirmAgentSetting(transcript: Transcript, line: Line): void {
  const subject = transcript.state.runsAs;
  if (!subject) return;
  transcript.state.runsAs = null;
  const event = transcript.event(line, `runs-as:${shortHash(line.session, subject)}`);
  addSignal(transcript.context, event, 'runs-as', { subject });
}

/** A request was sent for the last prompt and its invocation, so this file is their original. */
export function confirmPrompt(transcript: Transcript): void {
  const { context, state } = transcript;
  const claim = transcript.claim('proven');
  if (state.invocation) context.facts.add('componentUses', { ...state.invocation, claim });
  if (state.prompt) addSignal(context, { ...state.prompt, claim }, 'prompt');
  [state.invocation, state.prompt] = [null, null];
}
