import { setTimeout as sleep } from 'node:timers/promises';

/** The first truthy answer. Unlike Vitest's own, this also works in the fault run. */
export async function until<Answer>(what: string, ask: () => Answer, patienceMs = 120_000) {
  for (const since = performance.now(); performance.now() - since < patienceMs; await sleep(25)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
