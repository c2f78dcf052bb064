import type { ToolOutcome } from '@/lib/core/vocabulary';
import { tokensIn } from './context';
import { hookCommand } from './hooks';
import { type Thread, wait, writeUser } from './thread';

export interface ToolResult {
  content: unknown;
  /** `toolUseResult`. */
  detail: unknown;
  /** How much of it the model reads, however short `content` was cut. */
  chars: number;
  /** Writes the lines that follow the result. */
  after?: () => void;
}

export interface ToolCall {
  name: string;
  input: object;
  /** What the input cost in output, however short it was cut. */
  inputChars: number;
  outcome: ToolOutcome;
  /** Called only when the outcome is `ok`. It may let time pass. */
  run(id: string): ToolResult;
  /** The error's text, when the outcome is `failed`. */
  failure?: string;
}

const ACCEPTED = { decision: 'accept', source: 'config', reasonType: 'rule' };
const MOST_RESULT_TOKENS = 25_000;
export const INTERRUPTION = '[Request interrupted by user for tool use]';

/** The client's own wording, which is all that tells outcomes apart before 2.1.358, and the keys it has since. */
function describeError(thread: Thread, { name, outcome, failure }: ToolCall): [string, object] {
  switch (outcome) {
    case 'unknownTool':
      return [
        `<tool_use_error>Error: No such tool available: ${name}</tool_use_error>`,
        { toolCallEnded: 'target_unavailable' },
      ];
    case 'invalidInput':
      return [
        `<tool_use_error>InputValidationError: ${name} failed due to the following issue:\nAn unexpected parameter \`target\` was provided</tool_use_error>`,
        { toolInputInvalid: true },
      ];
    case 'blocked':
      return [
        `PreToolUse:${name} hook error: [${hookCommand(thread, 'PreToolUse')}]: This command needs a review first\n`,
        {
          toolDenialKind: 'permission-rule',
          permissionDecision: { decision: 'reject', source: 'hook', reasonType: 'hook', reasonCode: 'hook:PreToolUse' },
        },
      ];
    case 'denied':
      return [
        thread.session.headless
          ? `Claude requested permissions to use ${name}, but you haven't granted it yet.`
          : "The user doesn't want to proceed with this tool use. The tool use was rejected.",
        { toolDenialKind: 'user-rejected', permissionDecision: { decision: 'reject', source: 'config' } },
      ];
    case 'interrupted':
      return [INTERRUPTION, { permissionDecision: ACCEPTED }];
    default:
      return [failure ?? 'The call failed.', { permissionDecision: ACCEPTED }];
  }
}

/** Runs a call, writes how it ended and enters that in the ledger. `source` is the line that made the call. */
export function writeResult(thread: Thread, call: ToolCall, id: string, source: string): void {
  const { session } = thread;
  const { modern, world } = session;
  world.ledger.toolCalls[call.outcome]++;
  thread.toolCalls++;
  if (call.outcome === 'noResult') {
    session.killed = true;
    return;
  }
  wait(thread, world.random.around(call.name === 'Bash' ? 2500 : 150, 1.2));

  if (call.outcome !== 'ok') {
    const [content, marks] = describeError(thread, call);
    const toolUseResult = `Error: ${content.replace(/<\/?tool_use_error>(Error: )?/g, '')}`;
    const block = { type: 'tool_result', content, is_error: true, tool_use_id: id };
    writeUser(thread, [block], { toolUseResult, sourceToolAssistantUUID: source, ...(modern && marks) });
    thread.context.tokens += world.random.around(120, 0.8);
    return;
  }

  const { content, detail, chars, after } = call.run(id);
  const block = { tool_use_id: id, type: 'tool_result', content, is_error: call.name === 'Bash' ? false : undefined };
  writeUser(thread, [block], {
    toolUseResult: modern && thread.depth > 0 ? undefined : detail,
    sourceToolAssistantUUID: source,
    permissionDecision: modern ? ACCEPTED : undefined,
  });
  thread.context.tokens += Math.min(tokensIn(chars * session.plan.person.bulk) + 30, MOST_RESULT_TOKENS);
  after?.();
}
