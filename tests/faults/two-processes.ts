import { until } from '../support/until';
import type { Scenario } from './run';
import { Sender } from './sender';
import { Site } from './site';
import { checkLedger } from './truth';

/** All start at the same moment, on a data folder that does not exist yet. */
export const twoProcesses: Scenario = async ({ seed, quick, postgres, history, tally }) => {
  for (let round = 0; round < (quick ? 1 : 3); round += 1) {
    const imported = await Site.create(postgres);
    for (const { status, stderr } of await Promise.all([0, 1].map(() => imported.attempt('import', history.path)))) {
      tally.check(status === 0, `one of two imports failed: ${stderr}`);
    }
    await imported.serving(() => checkLedger(tally, imported, history.ledger));
    await imported.discard();

    const site = await Site.create(postgres);
    const servers = [0, 1].map(() => site.start('serve', '--no-watch', '--port', '0'));
    const importing = site.attempt('import', history.path);
    const loser = await until('one of two servers to give way', () => servers.find(({ hasEnded }) => hasEnded()));
    const { status, stderr } = await loser.ended;
    tally.check(status === 1 && /is locked by the server/.test(stderr), `the second server said: ${stderr}`);
    const { output } = servers.find((server) => server !== loser);
    site.url = await until('the other to serve', () => output.stderr.match(/is at (http:[^?\s]+?)\/?\?/)?.[1]);
    const sender = new Sender(site, seed);
    const beside = await sender.during(() => importing.finally(() => sender.untilTaken(5)));
    tally.check(beside.status === 0, `an import beside two servers failed: ${beside.stderr}`);
    await sender.check(tally);
    await checkLedger(tally, site, history.ledger);
    await site.discard();
    tally.faults += 2;
  }
};
