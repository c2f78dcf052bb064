import fs from 'node:fs';
import path from 'node:path';
import { freePort } from '../support/ports';
import { enrolledLaptop, makeKey } from './enrolled';
import type { Scenario } from './run';
import { Site } from './site';
import { checkLedger } from './truth';

/** The backup is made when the laptop has sent half of its sessions. Nobody tells it of the restore. */
export const restoredServer: Scenario = async ({ postgres, history, tally }) => {
  const [site, port] = [await Site.create(postgres), await freePort()];
  const server = await site.serveTeam(port);
  const laptop = await enrolledLaptop(site.url, await makeKey(site), history.path);
  const projects = path.join(laptop.home, '.claude/projects');
  const sessions = fs
    .readdirSync(projects, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'));
  for (const name of sessions.slice(sessions.length / 2)) fs.rmSync(path.join(projects, name));
  await laptop.run('collect', '--once');
  await site.run('backup', 'half.gz');
  fs.cpSync(path.join(history.path, 'projects'), projects, { recursive: true, force: false });
  await laptop.run('collect', '--once');
  await server.stop();

  await site.run('restore', 'half.gz', '--replace');
  await site.serveTeam(port);
  if ((await site.get('usage')).totals.requests < history.ledger.totals.requests) tally.faults += 1;
  tally.check(tally.faults > 0, 'the restore undid nothing');
  await laptop.run('collect', '--once');
  await checkLedger(tally, site, history.ledger);
  await site.discard();
};
