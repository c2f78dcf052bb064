// Long work on the main thread, written as a generator that yields wherever it could pause.
import { setImmediate } from 'node:timers/promises';

export type Work<Result = void> = Generator<void, Result>;

const SLICE_MS = 10;

export function atOnce<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Lets the process answer others meanwhile. */
export async function inSlices<Result>(work: Work<Result>): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
