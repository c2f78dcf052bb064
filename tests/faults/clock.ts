import { eq } from 'drizzle-orm';
import { requests as requestRows } from '@/db/schema';
import { DAY_MS } from '@/lib/core/durations';
import { until } from '../support/until';
import type { Scenario } from './run';
import { Sender } from './sender';
import { Site } from './site';
import { checkLedger } from './truth';

const YEAR_MS = 365 * DAY_MS;

/** With retention on, since that is what a wrong clock can make destroy things. Its job runs at each start. */
export const clockJumps: Scenario = async ({ seed, postgres, history, tally }) => {
  const site = await Site.holding(postgres, history);
  site.setClock(0);
  const sender = new Sender(site, seed);
  const work = () => sender.during(() => sender.untilTaken(12));
  const line = async () => Date.parse((await site.get('retention')).frozenBefore);
  const first = sender.make('otlp');
  let server = await site.serve();
  await site.api(site.operator, 'PUT', 'retention', { days: 30 });
  await sender.send(first);

  /** Once under a running server, and then at a start. */
  async function jump(aheadMs: number) {
    await sender.during(async () => {
      await sender.untilTaken(4);
      site.setClock(aheadMs);
      await sender.untilTaken(12);
    });
    tally.same('exit status', (await server.stop()).status, 0);
    server = await site.serve();
    await work();
    tally.faults += 1;
  }
  const backupAt = (aheadMs: number) =>
    postgres ||
    until('a daily backup', async () =>
      (await site.get('backups')).rows.some(({ at }) => Math.abs(Date.parse(at) - Date.now() - aheadMs) < DAY_MS),
    );

  const drawn = await line();
  await jump(5 * YEAR_MS);
  await until('the retention job', async () => (await line()) !== drawn);
  tally.check((await line()) - drawn <= 2 * DAY_MS, 'the retention line followed the clock');
  await backupAt(5 * YEAR_MS);
  await jump(0);
  await backupAt(0);
  await jump(Date.UTC(2021, 5) - Date.now());
  await jump(0);
  tally.check((await line()) >= drawn, 'the retention line went back with the clock');

  // Now it is the sender's clock that is wrong.
  sender.now = () => Date.now() + 20 * YEAR_MS;
  await work();
  tally.faults += 1;

  await sender.check(tally);
  const today = (shiftMs: number) => new Date(Date.now() + shiftMs).toISOString().slice(0, 10);
  const requests = async (period: string) => (await site.get(`usage?tz=UTC&${period}`)).totals.requests;
  const live = (await requests('')) - history.ledger.totals.requests;
  tally.same('requests dated now', await requests(`from=${today(-DAY_MS)}&to=${today(DAY_MS)}`), live);
  await server.stop();
  const kept = await site.inDatabase((db) => db.$count(requestRows, eq(requestRows.session, first.session)));
  tally.same("the first session's single requests", kept, first.facts);
  await site.serving(() => checkLedger(tally, site, history.ledger));
};
