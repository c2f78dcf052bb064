// Each page's JavaScript and its largest paint, on the demo's team, in Chromium without a GPU.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { rightForPage } from '@/lib/core/access-rules';
import { launchChromium } from '../browser/chromium';
import { pageAddresses } from '../support/pages';
import { freePort } from '../support/ports';
import { measureGet, startNode } from './measure';
import { type Load, watchLoads } from './page-load';
import { median, type Section, table } from './section';
import { CLI } from './server';

const LOADS = 3;
/** The bounds of "good" among the Core Web Vitals. */
const GOOD = { largestPaintMs: 2500, layoutShift: 0.1 };

const kilobytes = (bytes: number): string => (bytes / 1000).toFixed(0);
const whole = (value: number): string => value.toFixed(0);
const COLUMNS: [title: string, key: keyof Load, format: (value: number) => string][] = [
  ['JavaScript at first (kB)', 'firstScripts', kilobytes],
  ['In all (kB)', 'allScripts', kilobytes],
  ['Gzipped (kB)', 'gzippedScripts', kilobytes],
  ['Largest paint (ms)', 'largestPaintMs', whole],
  ['Usable (ms)', 'usableMs', whole],
  ['Charts drawn (ms)', 'completeMs', whole],
  ['Layout shift', 'layoutShift', (value) => value.toFixed(3)],
];

/** Runs `work` with the link that the command prints once it serves. */
async function withLink<Result>(home: string, args: string[], work: (link: URL) => Promise<Result>): Promise<Result> {
  const { child, ended } = startNode([CLI, ...args], { PATH: process.env.PATH, HOME: home, TMPDIR: home });
  let said = '';
  const printed = new Promise<string>((resolve) =>
    child.stderr?.on('data', (text) => {
      said += text;
      const link = said.match(/(http:\S+=\w+)\n/)?.[1];
      if (link) resolve(link);
    }),
  );
  try {
    return await work(new URL(await Promise.race([printed, ended])));
  } finally {
    child.kill();
    await ended;
  }
}

async function loadEach(browser: Browser, link: URL, addresses: [string, string][]): Promise<[string, Load][]> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.request.get(link.href, { maxRedirects: 0 });
  const load = await watchLoads(page);
  const rows: [string, Load][] = [];
  for (const [route, address] of addresses) {
    const loads: Load[] = [];
    while (loads.length < LOADS) loads.push(await load(link.origin + address));
    const medians = COLUMNS.map(([, key]) => [key, median(loads.map((each) => each[key]))]);
    rows.push([route, Object.fromEntries(medians)]);
  }
  await page.close();
  return rows;
}

function sectionOf(rows: [string, Load][], firstPageSeconds: number): Section {
  const worst = (key: keyof Load) => rows.reduce((most, row) => (row[1][key] <= most[1][key] ? most : row));
  const [[slowest, { largestPaintMs }], [shakiest, { layoutShift }]] = [worst('largestPaintMs'), worst('layoutShift')];
  const text = [
    `The median of ${LOADS} loads with an empty cache, at 1280 by 800, over loopback. A new server's first page took ${firstPageSeconds.toFixed(2)} s.`,
    table(
      ['Page', ...COLUMNS.map(([title]) => title)],
      rows.map(([route, load]) => [`\`${route}\``, ...COLUMNS.map(([, key, format]) => format(load[key]))]),
    ),
  ].join('\n\n');
  const targets = [
    {
      work: 'Largest paint of each page',
      target: `At most ${GOOD.largestPaintMs} ms`,
      measured: `${whole(median(rows.map(([, load]) => load.largestPaintMs)))} ms typically, ${whole(largestPaintMs)} ms on ${slowest}`,
      met: largestPaintMs <= GOOD.largestPaintMs,
    },
    {
      work: 'Layout shift of each page',
      target: `At most ${GOOD.layoutShift}`,
      measured: `${layoutShift.toFixed(3)} on ${shakiest}`,
      met: layoutShift <= GOOD.layoutShift,
    },
  ];
  return { text, targets };
}

export async function benchPages({ scratch, seed }: { scratch: string; seed: number }): Promise<Section> {
  const home = join(scratch, 'pages');
  mkdirSync(home);
  const browser = await launchChromium(home);
  try {
    const inside = await withLink(home, ['demo', '--port', '0', '--seed', String(seed)], async (link) => {
      const get = (path: string) => measureGet(link.origin + path, link.searchParams.get('token') ?? '');
      const { wallSeconds } = await get('/');
      const addresses = await pageAddresses(async (route) => JSON.parse((await get(`/api/v1/${route}`)).output));
      const signedIn = [...addresses].filter(([route]) => rightForPage(route) !== 'open');
      return { wallSeconds, rows: await loadEach(browser, link, signedIn) };
    });
    // Only a team server has pages for signing in.
    const port = String(await freePort());
    const team = ['serve', '--no-watch', '--port', port, '--public-url', `http://127.0.0.1:${port}`];
    const doors = await withLink(home, team, (link) =>
      loadEach(browser, link, [
        ['/join', link.pathname + link.search],
        ['/sign-in', '/sign-in'],
      ]),
    );
    return sectionOf([...inside.rows, ...doors], inside.wallSeconds);
  } finally {
    await browser.close();
  }
}
