import type { ToolOutcome } from '@/lib/core/vocabulary';
import { list, object, text } from '../fields';

/** Room for a header that repeats a long command. */
const HEAD_CHARS = 20_000;
const TAIL_CHARS = 200;

// Results carry no error flag, only Codex's own wording. It is matched at the start, since output can say anything.
const WORDINGS: [RegExp, ToolOutcome][] = [
  [/^unsupported (custom tool )?call/, 'unknownTool'],
  [/^failed to parse (function|tool call) arguments/, 'invalidInput'],
  [/^(Command|Tool call) blocked by \w+ hook/, 'blocked'],
  [/^((exec command|patch|command) rejected|rejected by user|user (rejected|cancelled) MCP)/, 'denied'],
  [
    /^(approval policy is \w+; reject|This action was rejected|exec_command failed.*Rejected\(.{0,2}rejected)/,
    'denied',
  ],
  [/^((Wall time:? .*\n)?aborted( by user|$)|Script terminated)/, 'interrupted'],
  [
    /^(\w+( verification)? failed\b|failed (to|in sandbox)|execution error|(tool call|collab \w+) (error|failed))/,
    'failed',
  ],
];
const EXIT_CODE =
  /^(?:Exit code: |(?:Command: [\s\S]*?\n)?(?:Chunk ID: .*\n)?Wall time: .*\nProcess (?:exited with code |running))(-?\d+)?/;
/** The oldest shell tool answers in JSON, with the code last. */
const JSON_EXIT_CODE = /"metadata":\{"exit_code":(-?\d+)[^{}]*\}\}$/;
const SCRIPT_ERROR = 'Script error:\n';

/** A result is a string, a list of parts, or in early versions an object with `content`. */
export function outputText(output: unknown): string {
  if (typeof output === 'string') return output;
  const parts = list(output).map((part) => text(object(part).text));
  return parts.join('\n') || text(object(output).content);
}

const worded = (said: string): ToolOutcome | undefined =>
  WORDINGS.find(([wording]) => wording.test(said.slice(0, HEAD_CHARS)))?.[1];

/** In code mode the model calls tools from a script, so a wrong name is a JavaScript error. */
function scriptOutcome(output: string): ToolOutcome {
  const start = output.lastIndexOf(SCRIPT_ERROR);
  const error = start === -1 ? '' : output.slice(start + SCRIPT_ERROR.length);
  if (/^TypeError: tools\.\S+ is not a function/.test(error)) return 'unknownTool';
  return error.startsWith('SyntaxError') ? 'invalidInput' : (worded(error) ?? 'failed');
}

export function outcomeOfOutput(output: string): ToolOutcome {
  if (output.startsWith('Script failed')) return scriptOutcome(output);
  const exit = output.startsWith('{"output":')
    ? output.slice(-TAIL_CHARS).match(JSON_EXIT_CODE)
    : output.slice(0, HEAD_CHARS).match(EXIT_CODE);
  if (exit) return Number(exit[1] ?? 0) === 0 ? 'ok' : 'failed';
  return worded(output) ?? 'ok';
}

/** From the event that ends a command, patch or MCP call. */
export function outcomeOfStatus(ending: unknown): ToolOutcome {
  const { status, exit_code: exitCode, success, result } = object(ending);
  if (status === 'declined') return 'denied';
  if (status === 'interrupted') return 'interrupted';
  const { Ok, Err, isError } = object(result);
  const mcpFailed = Err !== undefined || isError === true || object(Ok).isError === true;
  const exitedBadly = typeof exitCode === 'number' && exitCode !== 0;
  return status === 'failed' || success === false || exitedBadly || mcpFailed ? 'failed' : 'ok';
}
