// A transcript shows a hook when it fails, blocks or says something, and every Stop hook. Its command is not kept.
import { hookScriptName } from '@/lib/core/harness/hook-names';
import { isOwnHook } from '@/lib/core/harness/own-hook';
import { cleanName } from '@/lib/core/text';
import type { HookOutcome } from '@/lib/core/vocabulary';
import { count, list, name, object, text } from '../fields';
import type { Json } from '../format';
import { addUse } from './component-uses';
import type { Line, Transcript } from './transcript';

const OUTCOMES = new Map<unknown, HookOutcome>([
  ['hook_blocking_error', 'blocked'],
  ['hook_stopped_continuation', 'blocked'],
  ['hook_non_blocking_error', 'failed'],
  ['hook_error_during_execution', 'failed'],
  ['hook_cancelled', 'failed'],
  ['hook_additional_context', 'context'],
]);
/** What these print goes to the model. */
const HEARD = /^(SessionStart|UserPromptSubmit)/;
const BLOCK = /^(?:Hook )?(PreToolUse:[\w-]+)(?: hook (?:blocking )?error: \[(.{1,4096}?)\]: )?/;

function addedChars(hook: string, { type, content }: Json): number {
  const said = [content].flat().map(text).join('');
  return type === 'hook_additional_context' || HEARD.test(hook) ? said.trim().length : 0;
}

/** As a component, a hook goes by its event and matcher. One firing can leave several lines, for several hooks. */
export function readHookTrace(transcript: Transcript, line: Line, trace: Json): void {
  const hook = name(trace.hookName);
  const command = text(trace.command ?? object(trace.blockingError).command);
  if (!hook || isOwnHook(command)) return;
  const firing = text(trace.toolUseID ?? line.record.toolUseID ?? line.record.uuid);
  const event = transcript.event(line, cleanName(`${firing}:${hook}`));
  addUse(transcript, event, 'hook', hook);

  // A prompt hook's command is its prompt.
  const script = trace.promptText ? null : name(hookScriptName(command));
  const added = addedChars(hook, trace);
  const failed = trace.type === 'async_hook_response' && Boolean(trace.exitCode);
  transcript.context.facts.add('hookRuns', {
    channel: 'files',
    firing: hook,
    script,
    hooks: 1,
    outcome: OUTCOMES.get(trace.type) ?? (failed ? 'failed' : added > 0 ? 'context' : 'ok'),
    durationMs: count(trace.durationMs),
    addedChars: added,
    ...event,
    id: cleanName(`${event.id}:${script ?? ''}`),
  });
}

export function readHookBlock(transcript: Transcript, line: Line, call: string, said: string): void {
  const [, hookName = 'PreToolUse', command] = said.match(BLOCK) ?? [];
  readHookTrace(transcript, line, { type: 'hook_blocking_error', hookName, toolUseID: call, command });
}

export function readStopHooks(transcript: Transcript, line: Line): void {
  const hookName = line.thread ? 'SubagentStop' : 'Stop';
  const ran = list(line.record.hookInfos).map(object);
  // The summary does not say which hook stopped the agent, unless there is only one.
  const stopped =
    line.record.preventedContinuation === true && ran.filter(({ command }) => !isOwnHook(command)).length <= 1;
  const type = stopped ? 'hook_stopped_continuation' : undefined;
  for (const hook of ran.length > 0 ? ran : [{}]) readHookTrace(transcript, line, { ...hook, hookName, type });
}
