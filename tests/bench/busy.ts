// Pages while the server takes a whole history, beside the same pages once it is idle.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bench, type Engine, type Site, withSite } from './bench';
import { warm } from './history';
import { median, type Section, table } from './section';

const PAGES = ['/', '/agents', '/cache', '/context', '/tools', '/components', '/sessions', '/alerts'];
/** Far quicker than anybody browses. */
const PAUSE_MS = 150;
const IDLE_ROUNDS = 7;
const MOST_RATIO = 3;

async function browse(site: Site, goOn: (rounds: number) => boolean): Promise<number[][]> {
  const times = PAGES.map((): number[] => []);
  for (let round = 0; goOn(round); round += 1) {
    for (const [index, page] of PAGES.entries()) {
      await sleep(PAUSE_MS);
      if (goOn(round)) times[index].push((await site.get(page)).wallSeconds * 1000);
    }
  }
  return times;
}

/** The server holds one person's history, so that no page is empty, and imports the others'. */
function measureEngine(bench: Bench, engine: Engine) {
  const history = bench.history();
  return withSite(bench, engine, async (site) => {
    await site.run('import', history.homes[0].path);
    warm(history);
    return site.serving(async () => {
      await site.derive();
      await browse(site, (round) => round < 2);
      let isImporting = true;
      const imported = site.import(history).finally(() => {
        isImporting = false;
      });
      const busy = await browse(site, () => isImporting);
      const seconds = (await imported).wallSeconds;
      await site.derive();
      await site.report(history);
      return { busy, seconds, idle: await browse(site, (round) => round < IDLE_ROUNDS) };
    });
  });
}

export async function benchBusy(bench: Bench): Promise<Section> {
  const section: Section = {
    text: `Pages are asked for in turn, ${PAUSE_MS} ms apart. Times are medians.`,
    targets: [],
  };
  for (const engine of bench.engines) {
    const { busy, idle, seconds } = await measureEngine(bench, engine);
    const ratios = PAGES.map((_, page) => median(busy[page]) / median(idle[page]));
    const rows = PAGES.map((page, index) => [
      `\`${page}\``,
      ...[median(idle[index]), median(busy[index]), Math.max(...busy[index])].map((ms) => ms.toFixed(0)),
      ratios[index].toFixed(1),
    ]);
    const header = [`Page, ${engine.name}`, 'Idle ms', 'Importing ms', 'Slowest ms', '× idle'];
    section.text += `\n\n${table(header, rows)}\n\nThe import took ${seconds.toFixed(1)} s, beside ${busy.flat().length} pages.`;
    section.targets.push({
      work: `Pages during an import, ${engine.name}`,
      target: `At most ${MOST_RATIO} × their idle time`,
      measured: `${median(ratios).toFixed(1)} × typically, ${Math.max(...ratios).toFixed(1)} × on the worst page`,
      met: Math.max(...ratios) <= MOST_RATIO,
    });
  }
  return section;
}
