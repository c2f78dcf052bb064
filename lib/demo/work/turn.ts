import { compact } from '../client/compaction';
import { writeReply } from '../client/reply';
import { INTERRUPTION, type ToolCall } from '../client/results';
import { isCutOff, type Thread, writeUser } from '../client/thread';
import type { Tokens } from '../ledger';

/** Decides a turn's next replies, each as the calls it makes. */
export type Chooser = (thread: Thread) => ToolCall[][];

function reply(thread: Thread, calls: ToolCall[]): Tokens {
  if (thread.context.tokens > thread.model.compactsAt) compact(thread, 'auto');
  return writeReply(thread, calls);
}

/** Works for up to `steps` steps, then answers. Returns the answer's usage, or nothing if the turn was cut short. */
export function runTurn(thread: Thread, steps: number, choose: Chooser): Tokens | undefined {
  for (let step = 0; step < steps && thread.session.budget.spent() < 1; step++) {
    for (const calls of choose(thread)) {
      reply(thread, calls);
      if (isCutOff(thread)) return undefined;
      if (calls.some((call) => call.outcome === 'interrupted')) {
        writeUser(thread, [{ type: 'text', text: INTERRUPTION }]);
        return undefined;
      }
    }
  }
  return reply(thread, []);
}
