// Kills while rollups and derivations catch up.
import { importFiles } from '@/collectors/runtime/import-files';
import { openDataFolder } from '@/lib/installation/data-folder';
import { openService } from '@/lib/service/open';
import type { Run } from '../run';
import { Site } from '../site';
import { checkLedger, readAnalyses } from '../truth';
import { commandScene } from './intake';
import type { Work } from './kill';

async function catchingUp({ history, tally }: Run, behind: Site, command: string) {
  const undisturbed = await behind.copy();
  const expected = await undisturbed.serving(() => readAnalyses(undisturbed));
  const check = async (site: Site) => {
    await checkLedger(tally, site, history.ledger);
    tally.same('analyses', await readAnalyses(site), expected);
  };
  return [commandScene(behind, [command], check)];
}

export const ROLLUP: Work = {
  kills: 5,
  marks: /(insert into|delete from) \S*(usage_slots|tool_slots|stale_sessions|session_revisions)\b/,
  async scenes(run) {
    // The `import` command would bring the rollups up to date itself.
    const site = await Site.create(run.postgres);
    const { service, database } = await openService(openDataFolder(site.dataDir), site.databaseUrl);
    await importFiles([run.history.path], service, { person: 'backend-1' }).finally(database.close);
    return catchingUp(run, site, 'report');
  },
};

export const DERIVATION: Work = {
  kills: 5,
  marks: /(insert into|update) \S*derivations\b/,
  scenes: async (run) => catchingUp(run, await Site.holding(run.postgres, run.history), 'savings'),
};
