import { SECOND_MS } from '@/lib/core/durations';
import { EXPLORE_AGENT, GENERAL_AGENT } from '../cast/agents';
import type { ToolCall } from '../client/results';
import type { Thread } from '../client/thread';
import { readInbox } from '../work/conversation';
import { times } from '../work/episodes';
import { delegate, glance } from '../work/subagents';
import { runTurn } from '../work/turn';
import { perform } from './script';

const AGENTS = 292;
const COORDINATORS = 12;
const BRIEF_CHARS = 200;
/** From the session's start. Workers are so short-lived that the client's limit of 64 at once is never reached. */
const FIRST_COORDINATOR_AT = 3 * SECOND_MS;
const FIRST_WORKER_AT = 18 * SECOND_MS;
const LAST_WORKER_AT = 119 * SECOND_MS;

export interface AgentStart {
  agentId: string;
  at: number;
}

/** A dozen subagents each start a worker per file: 292 agents in two minutes. Returns their starts, in order. */
export function raiseStorm(main: Thread): AgentStart[] {
  const { start } = main.session.plan;
  const workers = AGENTS - COORDINATORS;
  const starts: AgentStart[] = [];
  const launch = (parent: Thread, at: number, work: typeof glance): ToolCall => {
    const type = parent === main ? { ...GENERAL_AGENT, family: 'sonnet' as const } : EXPLORE_AGENT;
    const noted = (child: Thread): ReturnType<typeof glance> => {
      starts.push({ agentId: child.agentId ?? '', at: child.clock });
      return work(child);
    };
    const call = delegate(parent, type, { background: true, work: noted });
    return { ...call, inputChars: BRIEF_CHARS, at: start + Math.round(at), takesMs: 20 };
  };
  const coordinate = (coordinator: Thread, index: number): ReturnType<typeof glance> => {
    const own = times(workers, (worker) => worker).filter((worker) => worker % COORDINATORS === index);
    const pace = (LAST_WORKER_AT - FIRST_WORKER_AT) / (workers - 1);
    const calls = own.map((worker) => launch(coordinator, FIRST_WORKER_AT + worker * pace, glance));
    return runTurn(coordinator, 1, () => [calls]);
  };
  perform(main, [
    times(COORDINATORS, (index) =>
      launch(main, FIRST_COORDINATOR_AT + index * SECOND_MS, (one) => coordinate(one, index)),
    ),
  ]);
  readInbox(main, 0);
  return starts.sort((a, b) => a.at - b.at);
}
