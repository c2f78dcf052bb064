// One load of one page in Chromium, with nothing in its cache.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';

export interface Load {
  /** Bytes of the scripts that the page's own HTML asks for. */
  firstScripts: number;
  /** With those that it fetches once it runs. */
  allScripts: number;
  /** The same, as a team server sends them. */
  gzippedScripts: number;
  largestPaintMs: number;
  /** Until every link and button answers. */
  usableMs: number;
  /** Until every chart is drawn too. */
  completeMs: number;
  layoutShift: number;
}

/** Runs in the page before its own scripts, and resolves `window.milestones`. */
function watchMilestones(): void {
  const frameWhen = async (reached: () => boolean): Promise<number> => {
    do await new Promise(requestAnimationFrame);
    while (!reached());
    return performance.now();
  };
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
  const isLive = (node: Element): boolean => Object.keys(node).some((key) => key.startsWith('__reactProps'));
  const watch = async () => ({
    usableMs: await frameWhen(() => all('h1').length > 0 && all('a, button').every(isLive)),
    completeMs: await frameWhen(() => all('figure').every((figure) => figure.querySelector('[role=application]'))),
  });
  Object.assign(window, { milestones: watch() });
}

/** Runs in the page. */
async function readTimings() {
  const { milestones } = window as unknown as { milestones: Promise<Pick<Load, 'usableMs' | 'completeMs'>> };
  await Promise.all([milestones, document.fonts.ready]);
  // A paint is reported once its frame is on the screen.
  await new Promise((resolve) => setTimeout(resolve, 100));
  const entries = (type: string): PerformanceEntry[] => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    return observer.takeRecords();
  };
  return {
    ...(await milestones),
    largestPaintMs: entries('largest-contentful-paint').at(-1)?.startTime ?? Number.NaN,
    layoutShift: entries('layout-shift').reduce((sum, shift) => sum + shift.toJSON().value, 0),
    scripts: entries('resource').flatMap(({ name }) => name.match(/static\/.*\.js$/) ?? []),
  };
}

function bytesOf(scripts: string[], encode = (code: Buffer): Buffer => code): number {
  return scripts.reduce((sum, script) => sum + encode(readFileSync(`.next/${script}`)).length, 0);
}

export async function watchLoads(page: Page): Promise<(address: string) => Promise<Load>> {
  await page.addInitScript(watchMilestones);
  const devtools = await page.context().newCDPSession(page);
  return async (address) => {
    // Otherwise the last page's polling, and what it holds in memory, would play a part.
    await page.goto('about:blank');
    await devtools.send('Network.clearBrowserCache');
    const response = await page.goto(address);
    if (!response?.ok()) throw new Error(`${new URL(address).pathname} answered ${response?.status()}.`);
    const { scripts, ...timings } = await page.evaluate(readTimings);
    const html = await response.text();
    return {
      ...timings,
      firstScripts: bytesOf(scripts.filter((script) => html.includes(script))),
      allScripts: bytesOf(scripts),
      gzippedScripts: bytesOf(scripts, gzipSync),
    };
  };
}
