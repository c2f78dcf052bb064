// Kills while data comes in.

import { freePort } from '../../support/ports';
import { enrolledLaptop, makeKey } from '../enrolled';
import { type Channel, Sender } from '../sender';
import { Site } from '../site';
import { checkLedger } from '../truth';
import type { Scene, Work } from './kill';

const STORING = /(insert into|copy) \S*(requests|tool_calls|source_files)\b/;

/** A command, and then a server on what it left. */
export const commandScene = (site: Site, args: string[], check: (site: Site) => Promise<unknown>): Scene => ({
  site,
  play: async (copy) => ({ ...(await copy.attempt(...args)), check: () => copy.serving(() => check(copy)) }),
});

export const IMPORT: Work = {
  kills: 8,
  marks: STORING,
  scenes: async ({ postgres, history, tally }) => [
    commandScene(await Site.holding(postgres), ['import', history.path], async (site) => {
      await site.run('import', history.path);
      await checkLedger(tally, site, history.ledger);
    }),
  ],
};

export const live = (channel: Channel): Work => ({
  kills: 5,
  marks: STORING,
  async scenes({ seed, postgres, tally }) {
    async function play(site: Site) {
      const [server, sender] = [await site.serve(), new Sender(site, seed)];
      const sendTen = async () => {
        for (let sent = 0; sent < 10 && (await sender.send(sender.make(channel))); sent += 1);
      };
      await Promise.all(Array.from({ length: 4 }, sendTen));
      const wasDone = sender.messages.every(({ acknowledged }) => acknowledged);
      return { ...(await server.stop()), wasDone, check: () => site.serving(() => sender.check(tally)) };
    }
    return [{ site: await Site.holding(postgres), play }];
  },
});

/** A collector never sends an acknowledged batch again, so the totals are right only if none was lost. */
export const UPLOADS: Work = {
  kills: 5,
  marks: STORING,
  async scenes({ postgres, history, tally }) {
    const empty = await Site.create(postgres);
    const key = await makeKey(empty);
    async function play(site: Site) {
      const port = await freePort();
      const server = await site.serveTeam(port);
      const laptop = await enrolledLaptop(site.url, key, history.path);
      const wasDone = (await laptop.attempt('collect', '--once')).status === 0;
      async function check() {
        await site.serveTeam(port);
        const { stderr } = await laptop.run('collect', '--once');
        tally.check(!stderr.includes('restored'), 'the collector found an acknowledged batch missing');
        await checkLedger(tally, site, history.ledger);
      }
      return { ...(await server.stop()), wasDone, check };
    }
    return [{ site: empty, play }];
  },
};
