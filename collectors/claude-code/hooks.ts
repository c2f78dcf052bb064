import { claimOf, type Evidence } from '@/lib/core/claims';
import type { EventFact } from '@/lib/core/facts';
import { MOST_TOKENS } from '@/lib/core/limits';
import { TOOL_OUTCOMES } from '@/lib/core/vocabulary';
import { modelName } from '../anthropic-usage';
import { addSignal, addStart, compactionOf, eventOf, toolCallOf } from '../builders';
import type { HookAdapter, HookEvent } from '../client';
import { count, identifier, list, name, object, text, time, word } from '../fields';
import { type AdapterContext, Skip } from '../format';
import { projectAt } from '../projects';
import { addComponentUse } from '../uses';
import { nameAgent } from './agents';
import { isBuiltIn } from './built-ins';
import { isReusedCallId } from './call-ids';
import { addCallSignal } from './call-signals';
import { readToolUse } from './component-uses';
import { strip } from './hook-strip';
import { readListings } from './listings';
import { readStatusLine } from './status-line';
import { type Line, Transcript } from './transcript';

type Handler = (transcript: Transcript, line: Line, hook: HookEvent) => void;

/** An event that only has its time of arrival must not move what a transcript has placed. */
function eventAt(line: Line, hook: HookEvent, id: string | null, evidence?: Evidence): EventFact {
  const claim = claimOf(evidence ?? (hook.timed ? 'witnessed' : 'vague'));
  return eventOf({ ...line, id, at: hook.at, claim, model: modelName(line.record.model) });
}

const madeUpId = ({ id }: HookEvent): string | null => name(`hooks:${id}`);

const readCalls: Handler = (transcript, line, hook) => {
  for (const call of list(line.record.tool_calls).map(object)) {
    const id = name(call.tool_use_id);
    // Only the transcript can tell apart the calls whose ids a gateway reuses.
    if (!id || isReusedCallId(id)) continue;
    const event = eventAt(line, hook, id);
    const outcome = TOOL_OUTCOMES.find((known) => known === call.outcome) ?? 'noResult';
    readToolUse(transcript, event, { id, name: call.tool_name, input: call.tool_input }, null);
    transcript.context.facts.add('toolCalls', toolCallOf(event, identifier(call.tool_name), outcome));
    const { kind, amount } = object(call.cap);
    if (kind === 'spawn-limit' || kind === 'message-refused')
      addCallSignal(transcript.context, event, kind, { amount: count(amount) });
  }
};

/** Of the four events that a compaction fires, only this one says that it succeeded. */
const readCompaction: Handler = ({ context }, line, hook) => {
  // Older versions name no agent even when a subagent compacts.
  const event = eventAt(line, hook, madeUpId(hook), line.thread ? 'witnessed' : 'vague');
  context.facts.add('compactions', compactionOf(event, 'hooks', { timed: hook.timed, trigger: line.record.trigger }));
};

const readCommand: Handler = ({ context }, line, hook) => {
  const command = name(line.record.command_name);
  if (!command) return;
  const builtIn = isBuiltIn('command', command);
  addComponentUse(context, eventAt(line, hook, madeUpId(hook)), 'command', command, { builtIn, unkeyed: 'hooks' });
};

const readFailure: Handler = ({ context }, line, hook) => {
  const event = eventAt(line, hook, madeUpId(hook));
  addSignal(context, event, 'api-error', { code: name(line.record.error), unkeyed: 'hooks' });
};

const readStart: Handler = ({ context }, line, hook) => {
  if (line.thread || line.record.source === 'startup') addStart(context, eventAt(line, hook, hook.id));
};

const readDropped: Handler = ({ context }, line, hook) => {
  const { first, amount } = object(line.record.dropped);
  if (word(first))
    addSignal(context, eventAt(line, hook, `dropped:${first}`), 'message-dropped', { amount: count(amount) });
};

const readInstructions: Handler = (transcript, line) =>
  readListings(transcript, line, { type: 'nested_memory', content: { path: line.record.file_path } });

const readStatus: Handler = (transcript, line, hook) => readStatusLine(transcript, line.session, hook.at, line.record);

/** The status line's input names no event; early versions called it `Status`. */
const HANDLERS = new Map<unknown, Handler>([
  ['PostCompact', readCompaction],
  ['UserPromptExpansion', readCommand],
  ['SessionStart', readStart],
  ['SubagentStart', readStart],
  ['UserPromptSubmit', readDropped],
  ['StopFailure', readFailure],
  ['InstructionsLoaded', readInstructions],
  ['Status', readStatus],
  [undefined, readStatus],
]);

/** Agents move about, so the earliest directory wins, and a transcript's before that. */
function locate(transcript: Transcript, { session, thread, record }: Line, at: number): void {
  const directory = text(record.cwd);
  const project = directory ? name(projectAt(transcript.context, directory).name) : null;
  const starts = record.hook_event_name === 'SessionStart' && record.source !== 'compact' && thread === '';
  if (directory) transcript.context.noteFolder?.(session, directory, starts);
  const projectClaim = project ? claimOf(starts ? 'vague' : 'mentioned', at) : null;
  transcript.describeSession(session, { project, projectClaim, team: name(record.team_name) });
}

function describeAgent(transcript: Transcript, line: Line): void {
  const { record, thread } = line;
  // A compaction or a side question ends as a subagent without a type, which is no thread.
  if (record.hook_event_name === 'SubagentStop' && !record.agent_type) return;
  // On a main thread, `agent_type` is the definition that it runs with, not who it is.
  if (thread) nameAgent(transcript, line, record.agent_type, 'witnessed');
  else if (record.hook_event_name === 'TeammateIdle') nameAgent(transcript, line, record.teammate_name, 'vague');
  const windowTokens = count(object(record.context_window).context_window_size, MOST_TOKENS);
  if (windowTokens) transcript.describeThread(line, { windowTokens });
}

function read(context: AdapterContext, hook: HookEvent): void {
  const record = hook.payload;
  const session = name(record.session_id);
  if (!session) throw new Skip('a record without a session');
  if (time(hook.at) === null) throw new Skip('a missing or impossible time');

  // Read as a transcript of one line, so that tools and files get the names that they have there.
  const transcript = new Transcript({ ...context, path: '', readNote: () => null }, null);
  const line: Line = { record, session, thread: name(record.agent_id) ?? '', purpose: 'turn' };
  locate(transcript, line, hook.at);
  describeAgent(transcript, line);
  (HANDLERS.get(record.hook_event_name) ?? readCalls)(transcript, line, hook);
}

export const hooks: HookAdapter = { strip, read };
