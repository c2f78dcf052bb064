// What a call shows when it is set beside the replies before it.
import { areSiblings, JOBS, onlyLooks, purposeOf } from '@/lib/core/tools/purposes';
import type { ConfusionSignal } from '@/lib/core/vocabulary';
import { type Aim, sameTarget } from './aims';
import { isMeantToRepeat } from './repeats';

export interface Watched extends Aim {
  id: string;
  thread: string;
  tool: string;
  /** Calls of one reply share it. They were made without sight of each other's results. */
  reply: string;
  args: number | null;
  /** Both null until the result is read. */
  result: number | null;
  ending: 'answered' | 'empty' | 'failed' | 'stopped' | null;
}

/** The thread's replies before this call's, the latest first. */
function earlierReplies(recent: Watched[], call: Watched): Watched[][] {
  const replies: Watched[][] = [];
  for (const other of recent.slice(0, recent.indexOf(call)).reverse()) {
    if (other.thread !== call.thread || other.reply === call.reply) continue;
    const last = replies.at(-1);
    if (last?.[0]?.reply === other.reply) last.push(other);
    else replies.push([other]);
  }
  return replies;
}

const purposeOfCall = ({ job, tool }: Watched): ReturnType<typeof purposeOf> => (job ? JOBS[job] : purposeOf(tool));

function standsInFor(a: Watched, b: Watched): boolean {
  if (a.tool === b.tool || !sameTarget(a.targets, b.targets)) return false;
  const [first, second] = [purposeOfCall(a), purposeOfCall(b)];
  return !!first && !!second && areSiblings(first, second);
}

const repeats = (a: Watched, b: Watched): boolean =>
  a.tool === b.tool && a.args !== null && a.args === b.args && a.result === b.result;

export type Finding = [signal: ConfusionSignal, atFault: Pick<Watched, 'id' | 'tool'>, toTool: string];

export function findInSequence(recent: Watched[], call: Watched): Finding[] {
  const [last = [], second = [], third = []] = earlierReplies(recent, call);
  // A reply that did anything else as well may have changed what the call would give.
  const repeated = [last, second].every((reply) => reply.length > 0 && reply.every((other) => repeats(other, call)));
  if (repeated) return isMeantToRepeat(call.tool) ? [] : [['loop', call, call.tool]];

  const other = last.find((before) => standsInFor(before, call));
  if (!other || last.some((before) => before.tool === call.tool && sameTarget(before.targets, call.targets))) return [];
  const back = second.find((before) => before.tool === call.tool && standsInFor(before, other));
  const forth = third.some((before) => before.tool === other.tool && standsInFor(before, call));
  const looks = [call, other].map(purposeOfCall).some((purpose) => purpose && onlyLooks(purpose));
  // Writing a file and editing it by turns is progress, as long as each step works.
  const stuck = looks || other.ending === 'failed';
  if (back && forth && stuck) {
    return [
      ['back-and-forth', other, call.tool],
      ['back-and-forth', call, other.tool],
    ];
  }
  const fruitless = other.ending === 'failed' || (other.ending === 'empty' && looks);
  return fruitless ? [['sibling-switch', other, call.tool]] : [];
}
