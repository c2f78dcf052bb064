import { expect, onTestFinished, test, vi } from 'vitest';
import { Jobs } from '@/lib/feature/jobs';

/** When a job ran, as data came every 100 ms for so long. */
async function runsDuring(ms: number, isFlood: boolean) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const [jobs, stop, runs] = [new Jobs(), new AbortController(), []];
  const job = { name: 'job', everyMs: 60_000, afterIngestMs: 250, run: async () => runs.push(performance.now()) };
  const running = jobs.run([job], { signal: stop.signal, url: '', log() {} });
  onTestFinished(() => {
    stop.abort();
    vi.useRealTimers();
    return running;
  });
  for (let now = 0; now < 2000; now += 50) {
    if (now < ms && now % 100 === 0) jobs.ingested(isFlood);
    await vi.advanceTimersByTimeAsync(50);
  }
  return runs;
}

test.for([
  ['soon after the first data', 500, false, [0, 250, 550]],
  ['after a short flood', 500, true, [0, 650]],
  ['every second of a long one', 2000, true, [0, 950, 1950]],
])('a job runs %s', async ([, ms, isFlood, expected]) => {
  expect(await runsDuring(ms, isFlood)).toEqual(expected);
});
