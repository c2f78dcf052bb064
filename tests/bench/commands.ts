// The commands that change something, on the usual history. Those that only read are timed with the routes.
import { mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writeRepositories } from '@/lib/demo/repos/repositories';
import { type Bench, type Engine, type Site, withSite } from './bench';
import type { Section } from './section';
import { OWN_URL } from './server';
import { Steps } from './steps';

function timer(steps: Steps, site: Site, where: string) {
  return (command: string, ...rest: string[]) =>
    steps.take(`\`${command}\`${where}`, site.run(...command.split(' '), ...rest));
}

async function onThisMachine(site: Site, steps: Steps): Promise<void> {
  const time = timer(steps, site, '');
  mkdirSync(site.followed, { recursive: true });
  const [checkout] = writeRepositories(join(site.home, 'repositories'), 1, 'now');
  await time('--version');
  await time('scan', checkout.path);
  await time('connect claude-code');
  await time('disconnect');
}

function onStoredHistory(bench: Bench, engine: Engine, steps: Steps): Promise<number> {
  const history = bench.history();
  return withSite(bench, engine, async (site) => {
    const [time, backup] = [timer(steps, site, `, ${engine.name}`), join(site.home, 'backup')];
    for (const { person, path } of history.homes) await site.run('import', path, '--person', person);
    await site.serving(() => site.derive());
    await time('backup', backup);
    await time('restore --replace', backup);
    await site.report(history);
    await time('prices discount 10');
    await time('erase --yes', history.homes[0].person);
    await time('retention 30 --yes');
    return statSync(backup).size;
  });
}

/** One laptop holds the whole history, and sends it to a team server. */
function collecting(bench: Bench, engine: Engine, steps: Steps): Promise<void> {
  const history = bench.history();
  const send = (server: Site) => async (laptop: Site) => {
    const time = timer(steps, laptop, `, to ${engine.name}`);
    for (const { person, path } of history.homes) symlinkSync(join(path, 'projects'), join(laptop.followed, person));
    const key = await timer(steps, server, `, ${engine.name}`)('admin key', 'bench');
    await time('connect --all --no-start --server', server.url, '--key', key.trim());
    await time('collect --once');
    await server.report(history);
    await steps.take(`\`collect --once\` again, to ${engine.name}`, laptop.run('collect', '--once'));
    await time('projects');
  };
  return withSite(bench, engine, (server) =>
    server.serving(() => withSite(bench, { name: 'embedded' }, send(server)), ['--public-url', OWN_URL]),
  );
}

export async function benchCommands(bench: Bench): Promise<Section> {
  const steps = new Steps();
  await withSite(bench, { name: 'embedded' }, (site) => onThisMachine(site, steps));
  let backupBytes = 0;
  for (const engine of bench.engines) {
    backupBytes = await onStoredHistory(bench, engine, steps);
    await collecting(bench, engine, steps);
  }
  const method = `One run each on the usual history, whose backup takes ${(backupBytes / 1e6).toFixed(0)} MB. A collector's CPU and memory are its own.`;
  return { text: `${method}\n\n${steps.table()}`, targets: [] };
}
