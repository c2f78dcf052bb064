import fs from 'node:fs';
import path from 'node:path';
import { Random } from '@/lib/demo/random';
import { ownPostgres } from '../fleet/own-postgres';
import { until } from '../support/until';
import type { Run, Scenario } from './run';
import { Sender } from './sender';
import { Site } from './site';
import { mountSmallDisk, type SmallDisk } from './small-disk';
import { checkLedger } from './truth';

const NAMES_THE_CAUSE = /no space left|disk is full|disk space|file too large/i;
const someRoom = (random: Random) => random.between(0, 64) * 4096;

/** The server must refuse, say why, stay up, and take data again once there is room. */
async function whileServing({ seed, quick, tally }: Run, site: Site, disk: SmallDisk, mend?: () => Promise<unknown>) {
  const [server, sender, random] = [await site.serve(), new Sender(site, seed), new Random(seed)];
  const alive = () => {
    if (server.hasEnded()) throw new Error(`The server ended: ${server.output.stderr.slice(-700)}`);
  };
  await sender.during(async () => {
    for (let round = 0; round < (quick ? 1 : 5); round += 1) {
      await sender.untilTaken(10);
      const [refused, logged] = [sender.statuses[503] ?? 0, server.output.stderr.length];
      disk.fill(someRoom(random));
      await until('refusals', () => alive() || sender.statuses[503] >= refused + 20);
      const said = server.output.stderr.slice(logged);
      tally.check(NAMES_THE_CAUSE.test(said), `the log does not name the cause: ${said.slice(0, 300)}`);
      tally.faults += 1;
      disk.free();
      await mend?.();
    }
    await Promise.race([sender.untilTaken(10), server.ended.then(alive)]);
  });
  await sender.check(tally);
  await server.stop('SIGKILL');
  await site.serving(() => sender.checkTotals(tally));
}

const NO_MOUNT = 'not run: this user may not mount a tmpfs';

export const fullDiskEmbedded =
  (makeDisk: (site: Site) => SmallDisk | undefined): Scenario =>
  async (run) => {
    const { seed, history, tally } = run;
    const [site, random] = [await Site.create(), new Random(seed)];
    const disk = makeDisk(site);
    if (!disk) return void tally.notes.push(NO_MOUNT);
    site.env.HARNESSMETER_DATA_DIR = site.dataDir = path.join(disk.folder, 'data');

    /** It must fail with one line that names the cause, and work once there is room. */
    async function command(...args: string[]) {
      disk.fill(someRoom(random) / 4);
      const { status, stderr } = await site.attempt(...args);
      disk.free();
      const isClear = status === 1 && NAMES_THE_CAUSE.test(stderr) && stderr.trim().split('\n').length <= 2;
      tally.check(isClear, `${args[0]} ended with ${status}: ${stderr.slice(0, 400)}`);
      tally.faults += 1;
      await site.run(...args);
    }

    const backup = path.join(disk.folder, 'backup.gz');
    await command('report');
    await command('import', history.path);
    await command('backup', backup);
    await command('restore', backup, '--replace');
    const left = fs.readdirSync(site.dataDir).filter((name) => name.startsWith('database.'));
    tally.check(left.length === 0, `${left} was left behind`);
    await whileServing(run, site, disk);
    await site.serving(() => checkLedger(tally, site, history.ledger));
  };

export const fullDiskPostgres: Scenario = async (run) => {
  const disk = mountSmallDisk();
  if (!disk) return void run.tally.notes.push(NO_MOUNT);
  const folder = path.join(disk.folder, 'postgres');
  fs.mkdirSync(folder);
  const database = await ownPostgres(folder);
  const site = await Site.holding(database.url, run.history);
  // Postgres stops when it cannot write its log, and its operator would start it again.
  await whileServing(run, site, disk, database.start);
  await site.serving(() => checkLedger(run.tally, site, run.history.ledger));
};
