import type { ToolOutcome } from '@/lib/core/vocabulary';
import type { CallLookAlike, Confusion } from '../truth';
import { tokensIn } from './context';
import { hookCommand } from './hooks';
import { type Thread, wait, writeUser } from './thread';
import { toolsLoaded } from './toolset';

export interface ToolResult {
  content: unknown;
  /** `toolUseResult`. */
  detail: unknown;
  /** How much of it the model reads, however short `content` was cut. */
  chars: number;
  /** Writes the lines that follow the result. */
  after?: () => void;
}

/** A confusion that a call shows. With `back`, the call at fault is the one before it. */
export interface Fault extends Pick<Confusion, 'signal' | 'fromTool' | 'toTool'> {
  back?: number;
}

export interface ToolCall {
  name: string;
  input: object;
  /** What the input cost in output, however short it was cut. */
  inputChars: number;
  outcome: ToolOutcome;
  /** Called only when the outcome is `ok`. It may let time pass. */
  run(id: string): ToolResult;
  /** The error's text, when the outcome is `failed` or `invalidInput`. */
  failure?: string;
  /** When the model has finished writing it, if that is not left to its length. */
  at?: number;
  /** How long it runs, if not as long as most. */
  takesMs?: number;
  /** Whether it fails though nothing but its result says so, as a refused message does. */
  failsQuietly?: boolean;
  faults?: Fault[];
  lookAlike?: CallLookAlike;
}

const ACCEPTED = { decision: 'accept', source: 'config', reasonType: 'rule' };
const ALLOWED_ONCE = { decision: 'accept', source: 'user_temporary', grantScope: 'once', reasonCode: 'unknown' };
const ALLOWED_BY_OWN_RULE = { ...ACCEPTED, source: 'user_permanent', ruleSource: 'userSettings' };
const ASKING_TOOLS = /^(Bash|Edit|Write|WebFetch|mcp__.*)$/;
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
        `<tool_use_error>InputValidationError: ${name} failed due to the following issue:\n${failure}</tool_use_error>`,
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
        {
          toolDenialKind: 'user-rejected',
          permissionDecision: { decision: 'reject', source: thread.session.headless ? 'config' : 'user_reject' },
        },
      ];
    case 'interrupted':
      return [INTERRUPTION, { permissionDecision: ACCEPTED }];
    default:
      return [failure ?? 'The call failed.', { permissionDecision: ACCEPTED }];
  }
}

function enterCall(thread: Thread, { outcome, failsQuietly, faults = [], lookAlike }: ToolCall, id: string): void {
  const { session, model } = thread;
  const { ledger } = session.world;
  ledger.toolCalls[failsQuietly ? 'failed' : outcome]++;
  if (outcome === 'denied' && !session.headless) ledger.permissionPrompts.rejected++;
  if (lookAlike) ledger.callLookAlikes[id] = lookAlike;
  for (const { back, ...fault } of faults) {
    ledger.confusions.push({
      ...fault,
      call: (back && thread.lastCall) || id,
      followedBy: fault.signal === 'sibling-switch' ? id : undefined,
      session: session.id,
      model: model.id,
      toolsLoaded: toolsLoaded(thread),
      toolsListed: session.modern,
    });
  }
  thread.toolCalls++;
  thread.lastCall = id;
}

/** Now and then a person is asked first, and takes a while to answer. Only 2.1.358 records that they agreed. */
function obtainPermission(thread: Thread, { name }: ToolCall): object | undefined {
  const { modern, headless, world, plan } = thread.session;
  if (!modern) return undefined;
  if (headless || !ASKING_TOOLS.test(name)) return ACCEPTED;
  if (!world.random.chance(plan.person.asked)) return world.random.chance(0.3) ? ALLOWED_BY_OWN_RULE : ACCEPTED;
  world.ledger.permissionPrompts.accepted++;
  wait(thread, world.random.around(6000, 1));
  return ALLOWED_ONCE;
}

/** Runs a call, writes how it ended and enters that in the ledger. `source` is the line that made the call. */
export function writeResult(thread: Thread, call: ToolCall, id: string, source: string): void {
  const { session } = thread;
  const { modern, world } = session;
  enterCall(thread, call, id);
  if (call.outcome === 'noResult') {
    session.killed = true;
    return;
  }
  wait(thread, call.takesMs ?? world.random.around(call.name === 'Bash' ? 2500 : 150, 1.2));

  if (call.outcome !== 'ok') {
    const [content, marks] = describeError(thread, call);
    const toolUseResult = `Error: ${content.replace(/<\/?tool_use_error>(Error: )?/g, '')}`;
    const block = { type: 'tool_result', content, is_error: true, tool_use_id: id };
    writeUser(thread, [block], { toolUseResult, sourceToolAssistantUUID: source, ...(modern && marks) });
    thread.context.tokens += tokensIn(content.length) + 30;
    return;
  }

  const permissionDecision = obtainPermission(thread, call);
  const { content, detail, chars, after } = call.run(id);
  const block = { tool_use_id: id, type: 'tool_result', content, is_error: call.name === 'Bash' ? false : undefined };
  writeUser(thread, [block], {
    toolUseResult: modern && thread.depth > 0 ? undefined : detail,
    sourceToolAssistantUUID: source,
    permissionDecision,
  });
  thread.context.tokens += Math.min(tokensIn(chars) + 30, MOST_RESULT_TOKENS);
  after?.();
}
