import { DIGESTS } from '@/lib/components/evidence/store';
import type { Read } from './catalogue';
import type { Site } from './site';

const RUNS = { least: 2, most: 15, withinMs: 200 };

/** The latest session changes, as one always does while a team is at work. */
function markLatest(site: Site): Promise<unknown> {
  return site.run(`insert into harnessmeter.stale_sessions (session)
    select session from harnessmeter.usage_slots order by slot desc limit 1`);
}

/** The derivations that a read brings up to date. The others are left behind. */
export async function derivationsOf(site: Site, read: Read): Promise<string[]> {
  await markLatest(site);
  await read.run();
  const moved = await site.run<{ name: string }>(`select name from harnessmeter.derivations
    where revision = (select revision from harnessmeter.rollup_state) and not exists (select from harnessmeter.stale_sessions)`);
  return moved.map(({ name }) => name);
}

export async function timeOnce(read: Read): Promise<{ ms: number; answer: string }> {
  const start = performance.now();
  const answer = await read.run();
  return { ms: performance.now() - start, answer };
}

/** The fastest of several runs. Nothing is judged again until a session changes, so one does before each run. */
export async function timeRead(site: Site, read: Read, derivations: string[] = []): Promise<number> {
  const times: number[] = [];
  const since = performance.now();
  while (times.length < RUNS.least || (times.length < RUNS.most && performance.now() - since < RUNS.withinMs)) {
    if (derivations.includes(DIGESTS.name)) await markLatest(site).then(() => site.service.derive());
    times.push((await timeOnce(read)).ms);
  }
  return Math.min(...times);
}
