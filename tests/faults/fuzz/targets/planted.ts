// Faults that the fuzzer must catch, to show that it can.
import type { Target } from '../target';

const planted = (fault: () => unknown): Target => ({ cases: 1, prepare: () => fault });

export const PLANTED: Record<string, Target> = {
  'planted-error': planted(() => JSON.parse('null').field),
  'planted-crash': planted(() => process.kill(process.pid, 'SIGKILL')),
  'planted-hang': planted(() => /^(a+)+$/.test(`${'a'.repeat(64)}!`)),
  // Outside the heap, where Node's own cap does not reach. It then waits, so that only its memory can give it away.
  'planted-blow-up': planted(() => {
    const held = Buffer.alloc(2 ** 28, 1);
    return new Promise((resolve) => setTimeout(resolve, 10_000, held));
  }),
};
