import type { Project } from '../cast/projects';
import { type Thread, writeAttachment, writeSystem } from './thread';

export function hookCommand({ session }: Thread, event: keyof Project['hooks']): string | undefined {
  const script = session.plan.project.hooks[event];
  return script && `$CLAUDE_PROJECT_DIR/.claude/hooks/${script}`;
}

/** A hook that prints something, or fails. One that succeeds silently leaves no line. */
export function runHook(thread: Thread, hookEvent: 'SessionStart' | 'PostToolUse', on: string, callId?: string): void {
  const command = hookCommand(thread, hookEvent);
  if (!command) return;
  const { random, text } = thread.session.world;
  const output = text.take('log', 120);
  const failed = random.chance(0.04);
  writeAttachment(thread, {
    type: failed ? 'hook_non_blocking_error' : 'hook_success',
    hookName: `${hookEvent}:${on}`,
    toolUseID: callId ?? random.uuid(),
    hookEvent,
    content: failed ? undefined : output,
    stdout: failed ? '' : output,
    stderr: failed ? output : '',
    exitCode: Number(failed),
    command,
    durationMs: random.around(180, 0.6),
  });
}

export function runStopHook(thread: Thread): void {
  const command = hookCommand(thread, 'Stop');
  if (!command) return;
  const { random } = thread.session.world;
  writeSystem(thread, 'stop_hook_summary', {
    hookCount: 1,
    hookInfos: [{ command, durationMs: random.around(1400, 0.7) }],
    hookErrors: [],
    preventedContinuation: false,
    stopReason: '',
    hasOutput: false,
    level: 'suggestion',
    toolUseID: random.uuid(),
  });
}
