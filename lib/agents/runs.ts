// A session as a tree of runs: who started whom, what each cost to start, and the loops that each went through.
import { groupBy } from '@/lib/core/collections';
import { MAIN_AGENT, UNKNOWN_AGENT } from '@/lib/core/vocabulary';
import { type CallRecord, countUpTo, type RequestRecord, type SessionRecord, type SignalRecord } from './records';
import { costOf, ONLY_PROMPT, type Pricer } from './spend';

/** Ordinary turns in a row, with no new prompt, brief or message between them. */
export type Loop = [RequestRecord, ...RequestRecord[]];

export interface Run {
  thread: string;
  agent: string;
  parent: Run | null;
  children: Run[];
  /** A main thread's is 0, unless it is a teammate's in a session of its own. */
  depth: number;
  requests: [RequestRecord, ...RequestRecord[]];
  turns: RequestRecord[];
  calls: CallRecord[];
  signals: SignalRecord[];
  loops: Loop[];
  startupNanoUsd: number;
  inclusiveNanoUsd: number;
}

/** A main thread's turns before its first recorded prompt are in no loop, since the prompts may simply be missing. */
function loopsOf(agent: string, turns: RequestRecord[], signals: SignalRecord[]): Loop[] {
  const leads = agent === MAIN_AGENT;
  const starts = signals.filter(({ kind }) => kind === 'prompt' || (kind === 'message-delivered' && !leads));
  const loops = groupBy(turns, ({ at }) => countUpTo(starts, at));
  if (leads) loops.delete(0);
  return [...loops.values()];
}

function isBelow(run: Run, ancestor: Run): boolean {
  for (let step: Run | null = run; step; step = step.parent) if (step === ancestor) return true;
  return false;
}

/** The runs, each followed by those it started. */
export function familyOf(roots: Run[]): Run[] {
  const family: Run[] = [];
  const waiting = roots.toReversed();
  for (let run = waiting.pop(); run; run = waiting.pop()) {
    family.push(run);
    for (const child of run.children.toReversed()) waiting.push(child);
  }
  return family;
}

/**
 * Every thread that made a request, each followed by those it started. One hangs under the main thread when its parent
 * is unknown, made no request, or would close a circle.
 */
export function growRuns(record: SessionRecord, price: Pricer): Run[] {
  const byThread = <Event extends { thread: string }>(events: Event[]): Map<string, [Event, ...Event[]]> =>
    groupBy(events, ({ thread }) => thread);
  const [calls, signals, known] = [byThread(record.calls), byThread(record.signals), byThread(record.threads)];

  const runs = new Map<string, Run>();
  for (const [thread, requests] of byThread(record.requests)) {
    const agent = known.get(thread)?.[0].agent ?? (thread === '' ? MAIN_AGENT : UNKNOWN_AGENT);
    const turns = requests.filter(({ purpose }) => purpose === 'turn');
    const own = signals.get(thread) ?? [];
    runs.set(thread, {
      thread,
      agent,
      parent: null,
      children: [],
      depth: agent === MAIN_AGENT ? 0 : 1,
      requests,
      turns,
      calls: calls.get(thread) ?? [],
      signals: own,
      loops: loopsOf(agent, turns, own),
      startupNanoUsd: turns[0] ? price(turns[0], ONLY_PROMPT) : 0,
      inclusiveNanoUsd: costOf(requests),
    });
  }

  const roots: Run[] = [];
  for (const run of runs.values()) {
    const candidates = run.thread === '' ? [] : [runs.get(known.get(run.thread)?.[0].parent ?? ''), runs.get('')];
    run.parent = candidates.find((candidate) => candidate && !isBelow(candidate, run)) ?? null;
    (run.parent?.children ?? roots).push(run);
  }
  const family = familyOf(roots);
  for (const run of family) if (run.parent) run.depth = run.parent.depth + 1;
  for (const run of family.toReversed()) if (run.parent) run.parent.inclusiveNanoUsd += run.inclusiveNanoUsd;
  return family;
}

/** The parent's last turn before the run began: the one that started it, unless the parent went on in the meantime. */
export function spawningTurn({ parent, requests }: Run): RequestRecord | undefined {
  return parent?.turns[countUpTo(parent.turns, requests[0].at) - 1];
}

/** The prompts that the lead was given. */
export function tasksOf([lead]: Run[]): SignalRecord[] {
  return lead?.signals.filter(({ kind }) => kind === 'prompt') ?? [];
}
