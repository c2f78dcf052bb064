// What is flagged about the way agents work together, in the words that pages and commands share.
import { countOf, formatCount, formatMoney } from '../format';
import type { SignalKind } from '../vocabulary';

/** A flag is raised past these. */
export const FLAG_LIMITS = { teamSize: 7, depth: 2, verifyRounds: 3, loopRequests: 100, smallRunCalls: 3 } as const;

export const FLAG_KINDS = ['long-loop', 'verify-loop', 'wasteful-delegation', 'large-team', 'deep-nesting'] as const;
export type FlagKind = (typeof FLAG_KINDS)[number];

interface FlagText {
  label: string;
  rule: string;
  advice: string;
  /** How the avoidable cost is estimated. Absent where none is claimed. */
  estimate?: string;
  describe(amount: number): string;
}

export const FLAGS: Record<FlagKind, FlagText> = {
  'long-loop': {
    label: 'Long loop',
    rule: `One agent made more than ${FLAG_LIMITS.loopRequests} requests in a row with no new prompt.`,
    advice: 'Give unattended runs a turn limit and a stopping rule, or split the task so that each part starts afresh.',
    estimate: `The cost of re-reading the context that piled up after request ${FLAG_LIMITS.loopRequests}.`,
    describe: (requests) => `${formatCount(requests)} requests with no new prompt`,
  },
  'verify-loop': {
    label: 'Generate-verify loop',
    rule: `Within one task, the same checking agent ran more than ${FLAG_LIMITS.verifyRounds} times, each time after new changes.`,
    advice: `Stop after ${FLAG_LIMITS.verifyRounds} rounds and hand the open findings to a person.`,
    estimate: `What the rounds after the first ${FLAG_LIMITS.verifyRounds} cost.`,
    describe: (rounds) => `${formatCount(rounds)} rounds of change and check`,
  },
  'wasteful-delegation': {
    label: 'Wasteful delegation',
    rule: `A subagent finished within ${FLAG_LIMITS.smallRunCalls} tool calls, and starting it cost more than all its work.`,
    advice: 'Let the parent do small look-ups itself, or hand several over in one brief.',
    estimate: 'The start-up cost, less what the parent would have paid to re-read its own context for the same steps.',
    describe: (runs) => `${countOf(runs, 'run')} with more start-up than work`,
  },
  'large-team': {
    label: 'Large team',
    rule: `More than ${FLAG_LIMITS.teamSize} agents were at work at once, the lead included.`,
    advice: 'Give fewer agents larger parts: each one pays for its own start-up and context.',
    describe: (size) => `${formatCount(size)} agents at once`,
  },
  'deep-nesting': {
    label: 'Deep nesting',
    rule: `Work was handed down more than ${FLAG_LIMITS.depth} levels.`,
    advice: 'Have the lead start the specialists itself, and withhold the spawning tool from them.',
    describe: (depth) => `${formatCount(depth)} levels below the main thread`,
  },
};

export const SIGNAL_LABELS: Record<SignalKind, string> = {
  'api-error': 'API error',
  start: 'Start',
  prompt: 'Prompt',
  'permission-prompt': 'Permission prompt',
  'message-sent': 'Message sent',
  'message-delivered': 'Message delivered',
  'message-refused': 'Message refused',
  'message-dropped': 'Message dropped',
  'spawn-limit': 'Spawn limit',
  'pull-request': 'Pull request linked',
  'possible-use': 'Possible use of a component',
  'runs-as': 'Started as an agent',
};

/** The client turned something down at a limit of its own. */
export const CAP_SIGNALS: readonly SignalKind[] = ['spawn-limit', 'message-refused', 'message-dropped'];

export const WORK_UNITS = ['skill', 'branch', 'pull-request'] as const;
export type WorkUnit = (typeof WORK_UNITS)[number];

export const TEAM_ORDERS = ['size', 'depth', 'messages', 'cost'] as const;
export type TeamOrder = (typeof TEAM_ORDERS)[number];

export function formatAvoidable({ avoidableCostUsd }: { avoidableCostUsd: number | null }): string {
  return avoidableCostUsd === null ? '–' : formatMoney(avoidableCostUsd);
}
