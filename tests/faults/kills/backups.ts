// Kills while a backup is written or restored.
import fs from 'node:fs';
import path from 'node:path';
import { Site } from '../site';
import { checkLedger, makeHistory } from '../truth';
import { commandScene } from './intake';
import type { Work } from './kill';

const FILE = 'backup.gz';

export const BACKUP: Work = {
  kills: 4,
  marks: /database\.copy|\bdump\b|\.partial/,
  async scenes({ postgres, history, tally }) {
    const site = await Site.holding(postgres, history);
    const folderOf = (copy: Site) => path.join(copy.dataDir, 'backups');
    const namesIn = (folder: string) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

    /** Whatever looks like a backup must be one, and the next backup must clear the rest away. */
    async function check(copy: Site) {
      await checkLedger(tally, copy, history.ledger);
      const file = path.join(copy.home, FILE);
      const kept = namesIn(folderOf(copy)).find((name) => name.endsWith('.gz'));
      const survivor = kept ? path.join(folderOf(copy), kept) : fs.existsSync(file) && file;
      const restored = await Site.create(postgres);
      if (survivor) await restored.run('restore', survivor);
      await copy.run('backup', FILE);
      if (!survivor) await restored.run('restore', file);
      tally.same('restored totals', (await restored.report()).totals, history.ledger.totals);
      await restored.discard();
      const beside = postgres ? [] : [...namesIn(folderOf(copy)), ...namesIn(copy.dataDir)];
      const left = [...namesIn(copy.home), ...beside].filter((name) => /\.(partial|copy)$/.test(name));
      tally.check(left.length === 0, `the next backup left ${left} behind`);
    }

    async function whileServing(copy: Site) {
      const server = await copy.serve();
      const wasDone = await copy.call(copy.operator, 'POST', '/api/v1/backups').then(Boolean, () => false);
      return { ...(await server.stop()), wasDone, check: () => copy.serving(() => check(copy)) };
    }
    return [commandScene(site, ['backup', FILE], check), { site, play: whileServing }];
  },
};

export const RESTORE: Work = {
  kills: 3,
  marks: /before-restore|database\.restor|truncate|json_populate_recordset|analyze "/,
  async scenes({ seed, postgres, history, tally }) {
    const source = await Site.holding(postgres, history);
    await source.run('backup', FILE);
    const restore = ['restore', path.join(source.home, FILE), '--replace'];
    const other = makeHistory(seed + 1, 5);

    async function play(site: Site) {
      async function check() {
        // All or nothing.
        await site.serving(async () => {
          const isOld = (await site.get('usage')).totals.requests === other.ledger.totals.requests;
          await checkLedger(tally, site, (isOld ? other : history).ledger);
        });
        await site.run(...restore);
        tally.same('restored totals', (await site.report()).totals, history.ledger.totals);
      }
      return { ...(await site.attempt(...restore)), check };
    }
    return [{ site: await Site.holding(postgres, other), play }];
  },
};
