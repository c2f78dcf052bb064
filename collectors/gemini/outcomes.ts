import type { ToolOutcome } from '@/lib/core/vocabulary';
import { text } from '../fields';

/** What a channel says of a call that has ended. */
export interface Ending {
  failed: boolean;
  /** Files give no type. */
  errorType?: unknown;
  error?: unknown;
  /** Telemetry gives no output. */
  output?: unknown;
}

// Matched at the start, since a tool's own error can say anything.
const WORDINGS: [RegExp, ToolOutcome][] = [
  [/^(Tool "[^"]*" not found|Unauthorized tool call)/, 'unknownTool'],
  [/^(params(\/\S*)? must |Error: Invalid parameters provided)/, 'invalidInput'],
  [/^(Tool execution blocked|Agent execution stopped by hook)/, 'blocked'],
  [/^Tool execution (denied by policy|for "[^"]*" (denied by policy|requires user confirmation))/, 'denied'],
  [/^\[Operation Cancelled\] Reason: User (denied|did not allow)/, 'denied'],
  [/^\[Operation Cancelled\]/, 'interrupted'],
];
const ERROR_TYPES = new Map<unknown, ToolOutcome>([
  ['tool_not_registered', 'unknownTool'],
  ['invalid_tool_params', 'invalidInput'],
  ['stop_execution', 'blocked'],
  ['policy_violation', 'denied'],
]);

const SHELL = 'run_shell_command';
/** The lines that the client appends to a command's own output. */
const FAILED_COMMAND =
  /\nExit Code: -?[1-9]\d*(\n(Signal|Background PIDs|Process Group PGID): .*)*(\n<\/untrusted_context>)?\s*$/;
const TRAILER_CHARS = 1000;

export function outcomeOf(tool: unknown, { failed, errorType, error, output }: Ending): ToolOutcome {
  // The client calls a command a success whatever its exit code.
  if (!failed) return tool === SHELL && FAILED_COMMAND.test(text(output).slice(-TRAILER_CHARS)) ? 'failed' : 'ok';
  // Wording comes first, because a hook's block and a rule's denial share a type.
  return WORDINGS.find(([wording]) => wording.test(text(error)))?.[1] ?? ERROR_TYPES.get(errorType) ?? 'failed';
}
