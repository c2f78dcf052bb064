import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '@/lib/core/durations';
import { Random } from '@/lib/demo/random';
import { memoryOf } from '../../bench/processes';
import type { Scenario } from '../run';
import { Sender } from '../sender';
import { Site } from '../site';
import { checkLedger } from '../truth';
import { readLogBytes, readTables, watchRetained } from './gauges';
import { checkLevels, type Load, type Third } from './levels';

const TICK_MS = 1000;
const TICKS_PER_SESSION = 20;
/** Under retention the server's clock races, so that events expire as fast as they come. */
const TICKS_PER_DAY = 10;
const READS = [
  ...['usage?by=session,model,agent', 'sessions', 'tools', 'context', 'cache-misses', 'components', 'alerts'].map(
    (route) => `/api/v1/${route}`,
  ),
  ...['/api/v1/status', '/api/v1/agents', '/'],
];

/** Every second: telemetry, a hook, an earlier message again, and a read. */
export const soak =
  (load: Load, minutes: number): Scenario =>
  async ({ seed, postgres, history, tally }) => {
    const site = await Site.create(postgres);
    if (load === 'retention') site.setClock(0);
    await site.run('import', history.path);
    const readRetained = watchRetained(site);
    const { child, output } = await site.serve();
    const [sender, random] = [new Sender(site, seed), new Random(seed)];
    sender.largeShare = 0;
    let failed = 0;

    async function work(tick: number) {
      if (load === 'retention') {
        const aheadMs = (tick * DAY_MS) / TICKS_PER_DAY;
        site.setClock(aheadMs);
        sender.now = () => Date.now() + aheadMs;
        // The job that would do this runs by real hours.
        if (tick % TICKS_PER_DAY === 0) await site.api(site.operator, 'PUT', 'retention', { days: 7 });
      }
      const session = `live-${Math.floor(tick / TICKS_PER_SESSION)}`;
      const again = () => random.pick(sender.messages.slice(-100));
      for (const channel of ['otlp', 'hooks'] as const) {
        const isNew = load !== 'replay' || sender.messages.length < 100;
        if (!(await sender.send(isNew ? sender.make(channel, session) : again()))) failed += 1;
      }
      if (!(await sender.send(again()))) failed += 1;
      const read = await site.fetch(READS[tick % READS.length]);
      await read.arrayBuffer();
      if (!read.ok) failed += 1;
    }

    const thirds: Third[] = [];
    let tick = 0;
    while (thirds.length < 3) {
      const [memory, log] = [[], []];
      for (const end = performance.now() + (minutes * 60_000) / 3; performance.now() < end; tick += 1) {
        await Promise.all([work(tick), sleep(TICK_MS)]);
        memory.push(memoryOf(child.pid).now);
        if (tick % 10 === 0) log.push(await readLogBytes(site));
      }
      thirds.push({ memory, log, retained: await readRetained(), tables: await readTables(site, child.pid) });
    }

    tally.check(failed === 0, `${failed} requests failed: ${output.stderr.slice(-300)}`);
    checkLevels(tally, load, thirds);
    tally.notes.push(`${tick} rounds in ${minutes} minutes`);
    await sender.check(tally);
    await checkLedger(tally, site, history.ledger);
  };
