import { DIGESTS } from '@/lib/components/evidence/store';
import type { Read } from './catalogue';
import type { Site } from './site';

const RUNS = { least: 3, most: 15, withinMs: 800 };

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

/** One read at each size, by turns. Nothing is judged again until a session changes, so one does before each run. */
export async function fastestOf(reads: [Site, Read][], derivations: string[]): Promise<number[]> {
  const fastest = reads.map(() => Number.POSITIVE_INFINITY);
  const since = performance.now();
  for (let run = 0; run < RUNS.least || (run < RUNS.most && performance.now() - since < RUNS.withinMs); run += 1) {
    for (const [nth, [site, read]] of reads.entries()) {
      if (derivations.includes(DIGESTS.name)) await markLatest(site).then(() => site.service.derive());
      fastest[nth] = Math.min(fastest[nth], (await timeOnce(read)).ms);
    }
  }
  return fastest;
}
