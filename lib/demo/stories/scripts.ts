import { MINUTE_MS } from '@/lib/core/durations';
import { type AgentType, EXPLORE_AGENT, GENERAL_AGENT, REVIEWER } from '../cast/agents';
import type { ToolCall } from '../client/results';
import { closeThread, type Thread } from '../client/thread';
import type { PlantedSession } from '../truth';
import { looping } from '../work/confusions';
import { readInbox } from '../work/conversation';
import { inTurn, type Replies, times } from '../work/episodes';
import { delegate, glance } from '../work/subagents';
import { someFile } from '../work/targets';
import { leadTeam, message, readMessages, recruit } from '../work/teammates';
import { change, ending, read, shell } from '../work/tools';
import { runTurn } from '../work/turn';
import { floodAnotherSession } from './queue-cap';
import { perform, type Script } from './script';
import { raiseStorm } from './storm';

const SUBAGENT_LIMIT = 4;
const LIMIT_REACHED = `Concurrent subagent limit reached: ${SUBAGENT_LIMIT} are already running, so this one has not started. Launch it again once one you started has finished, without asking the user first. The user can raise the limit with CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS.`;
const LONG_BRIEF_CHARS = 9000;

function runSuite(agent: Thread, minutes: number): ReturnType<typeof runTurn> {
  return runTurn(agent, 1, () => inTurn({ ...shell(agent, 'npm run test:all'), takesMs: minutes * MINUTE_MS }));
}

/** Reads enough for its start to have been worth it. */
function study(agent: Thread): ReturnType<typeof runTurn> {
  return runTurn(agent, 5, () => inTurn(read(agent, someFile(agent))));
}

function exceedLimit(main: Thread): void {
  const launch = (): ToolCall => delegate(main, EXPLORE_AGENT, { background: true, work: (one) => runSuite(one, 2) });
  const refused = times(2, () => ({ ...ending(launch()), failure: LIMIT_REACHED }));
  perform(main, [[...times(SUBAGENT_LIMIT, launch), ...refused]]);
  readInbox(main, 0);
}

/** The lead sends that many messages to a teammate that is running a long test suite. */
function pileUp(main: Thread, messages: number): void {
  const team: Thread[] = [];
  perform(main, [[recruit(main, team, 'tester', (teammate) => runSuite(teammate, 9))]]);
  for (const teammate of team) {
    perform(main, [times(messages, () => message(main, teammate, 80))]);
    readMessages(teammate);
    runTurn(teammate, 1, () => [[message(teammate, main)]]);
    closeThread(teammate);
  }
  readInbox(main, 0);
}

function nest(parent: Thread): ToolCall {
  if (parent.depth === 2) return delegate(parent, EXPLORE_AGENT, { work: study });
  return delegate(parent, GENERAL_AGENT, { work: (child) => runTurn(child, 1, () => inTurn(nest(child))) });
}

/** Each gets a long brief, to read one file. */
function delegateTrifles(main: Thread): void {
  const trifle = (): ToolCall => delegate(main, GENERAL_AGENT, { work: glance, briefChars: LONG_BRIEF_CHARS });
  perform(main, inTurn(...times(6, trifle)));
}

function rounds(main: Thread, count: number, checker: AgentType): Replies {
  const file = someFile(main);
  return times(count, () => inTurn(change(main, 'Edit', file), delegate(main, checker, { work: study }))).flat();
}

function reviewInParallel(main: Thread): void {
  const reviews = times(5, () => delegate(main, REVIEWER, { background: true, work: study }));
  perform(main, [[change(main, 'Edit', someFile(main))], reviews]);
  readInbox(main, 0);
}

/** In the order they happen, so that the incidents are the most recent. */
export const SCRIPTS: Record<Exclude<PlantedSession['kind'], 'gateway'>, Script> = {
  'subagents-in-a-row': (main) =>
    perform(main, inTurn(...times(10, () => delegate(main, EXPLORE_AGENT, { work: study })))),
  'three-reviews': (main) => perform(main, rounds(main, 3, REVIEWER)),
  'parallel-reviews': reviewInParallel,
  'reviews-over-prompts': (main) => times(4, () => perform(main, rounds(main, 1, REVIEWER))),
  'exploring-between-edits': (main) => perform(main, rounds(main, 5, EXPLORE_AGENT)),
  'team-of-seven': (main) => leadTeam(main, 6),
  'busy-teammate': (main) => pileUp(main, 35),
  'deep-nesting': (main) => perform(main, inTurn(nest(main))),
  'wasteful-delegation': delegateTrifles,
  'large-team': (main) => leadTeam(main, 9),
  'verify-loop': (main) => perform(main, rounds(main, 6, REVIEWER)),
  'spawn-limit': exceedLimit,
  'queue-cap': floodAnotherSession,
  backlog: (main) => pileUp(main, 64),
  storm: raiseStorm,
  'tool-loop': (main) => perform(main, looping(ending(shell(main, 'npm run db:migrate')), 45)),
};
