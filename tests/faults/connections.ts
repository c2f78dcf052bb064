// Dropped connections, and a database that restarts.
import { ownPostgres } from '../fleet/own-postgres';
import { until } from '../support/until';
import { enrolledLaptop, makeKey } from './enrolled';
import { startProxy } from './proxy';
import type { Scenario } from './run';
import { Sender } from './sender';
import { Site } from './site';
import type { Tally } from './tally';
import { checkLedger } from './truth';

export const dropsToServer: Scenario = async ({ seed, quick, postgres, history, tally }) => {
  const site = await Site.create(postgres);
  await site.serveTeam();
  const proxy = await startProxy(site.url, seed);
  const laptop = await enrolledLaptop(proxy.url, await makeKey(site), history.path);
  const sender = Object.assign(new Sender(site, seed), { via: proxy.url });

  proxy.risk = 0.1;
  await sender.during(async () => {
    for (let run = 0; run < (quick ? 2 : 6); run += 1) await laptop.attempt('collect', '--once');
    await until('enough cuts', () => proxy.cuts >= (quick ? 10 : 50));
  });
  [proxy.risk, tally.faults] = [0, proxy.cuts];
  await laptop.run('collect', '--once');
  await sender.check(tally);
  await checkLedger(tally, site, history.ledger);
  await site.discard();
};

/** A command may fail, but with a message and no stack trace. */
const checkEnding = (tally: Tally, { status, stderr }) =>
  tally.check(status === 0 || (status === 1 && !/\n\s+at /.test(stderr)), `import ended with ${status}: ${stderr}`);

/** While the server takes live data and an import, and is read. */
async function underLoad({ seed, history, tally }, site: Site, disturb: (sender: Sender) => Promise<unknown>) {
  const server = await site.serve();
  const sender = new Sender(site, seed);
  let isOver = false;
  async function keepUsing() {
    while (!isOver && !server.hasEnded()) {
      const reply = await site.fetch('/api/v1/cache-misses', { signal: AbortSignal.timeout(60_000) });
      tally.check([200, 503].includes(reply.status), `a read answered ${reply.status}: ${await reply.text()}`);
      checkEnding(tally, await site.attempt('import', history.path));
    }
  }
  const disturbing = sender
    .during(() => disturb(sender))
    .finally(() => {
      isOver = true;
    });
  await Promise.race([Promise.all([disturbing, keepUsing()]), server.ended]).catch((error) =>
    tally.check(false, error.message),
  );
  isOver = true;
  if (server.hasEnded()) throw new Error(`The server ended: ${server.output.stderr.slice(-700)}`);
  await site.run('import', history.path);
  await sender.check(tally);
  await checkLedger(tally, site, history.ledger);
  tally.same('exit status', (await server.stop()).status, 0);
}

export const dropsToPostgres: Scenario = async (run) => {
  const site = await Site.create(run.postgres);
  const proxy = await startProxy(site.databaseUrl, run.seed);
  site.env.HARNESSMETER_DATABASE_URL = proxy.url;
  await site.run('report');
  proxy.risk = 0.02;
  for (let attempt = 0; attempt < (run.quick ? 2 : 8); attempt += 1) {
    checkEnding(run.tally, await site.attempt('import', run.history.path));
  }
  proxy.risk = 0;
  await underLoad(run, site, async (sender) => {
    const before = proxy.cutsInCopy;
    proxy.risk = 0.005;
    await until('enough cuts', () => proxy.cutsInCopy >= before + (run.quick ? 3 : 15));
    proxy.risk = 0;
    await sender.untilTaken(10);
  });
  run.tally.faults = proxy.cuts;
  run.tally.notes.push(`${proxy.cutsInCopy} inside a COPY`);
};

/** By turns a crash and a clean stop, so it needs a Postgres of its own. */
export const restarts: Scenario = async (run) => {
  const database = await ownPostgres();
  const site = await Site.create(database.url);
  await underLoad(run, site, async (sender) => {
    while (run.tally.faults < (run.quick ? 2 : 6)) {
      await sender.untilTaken(20);
      await (run.tally.faults++ % 2 === 0 ? database.kill() : database.stop());
      run.tally.same('readiness with no database', (await site.fetch('/api/v1/ready')).status, 503);
      await database.start();
    }
    await sender.untilTaken(20);
  });
};
