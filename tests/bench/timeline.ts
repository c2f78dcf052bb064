// The session page at 10,000 requests and 300 agents, in Chromium without a GPU.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium } from '../browser/chromium';
import { writeBigSession } from '../support/big-session';
import type { Bench } from './bench';
import { startNode } from './measure';
import type { Section } from './section';
import { CLI, withServer } from './server';

const LOADS = 5;
const FRAMES = 240;

const rank = (values: number[], share: number): string =>
  (values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN).toFixed(1);

/** Makes one move in every frame, and returns the time between frames. */
function move(page: Page, gesture: string): Promise<number[]> {
  return page.locator('#timeline [role=application]').evaluate(
    async (chart, [name, frames]) => {
      const { left, width } = chart.getBoundingClientRect();
      const wheel = (init: WheelEventInit) =>
        chart.dispatchEvent(new WheelEvent('wheel', { clientX: left + width / 2, cancelable: true, ...init }));
      const gaps: number[] = [];
      let last = await new Promise(requestAnimationFrame);
      for (let frame = 0; frame < frames; frame++) {
        const way = frame < frames / 2 ? 1 : -1;
        if (name === 'Scroll') chart.scrollBy(0, way * 96);
        else if (name === 'Zoom') wheel({ ctrlKey: true, deltaY: way * -6 });
        else wheel(frame === 0 ? { ctrlKey: true, deltaY: -150 } : { deltaX: way * 4 });
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    },
    [gesture, FRAMES] as const,
  );
}

async function measurePage(page: Page, address: string): Promise<string[]> {
  const loads: [number[], number[]] = [[], []];
  for (let load = 0; load <= LOADS; load++) {
    const start = performance.now();
    await page.goto(address, { waitUntil: 'commit' });
    for (const [step, shown] of ['[aria-label="Why it cost this much"]', '[data-lane]'].entries()) {
      await page.locator(shown).first().waitFor();
      // The first visit also loads the dashboard into the server.
      if (load > 0) loads[step]?.push(performance.now() - start);
    }
  }
  await page.locator('#timeline').scrollIntoViewIfNeeded();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async (): Promise<number> =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ??
    Number.NaN;
  const lines = [
    `Median of ${LOADS} loads: ${rank(loads[0], 0.5)} ms to the explanation, ${rank(loads[1], 0.5)} ms to the timeline.\n`,
    '| Gesture | Main-thread CPU per frame (ms) | Median frame (ms) | 95th percentile (ms) |\n|---|--:|--:|--:|',
  ];
  for (const gesture of ['Scroll', 'Zoom', 'Pan']) {
    const before = await busySeconds();
    const gaps = await move(page, gesture);
    const cpu = (((await busySeconds()) - before) * 1000) / FRAMES;
    lines.push(`| ${gesture} | ${cpu.toFixed(1)} | ${rank(gaps, 0.5)} | ${rank(gaps, 0.95)} |`);
  }
  return lines;
}

export async function benchTimeline({ scratch }: Bench): Promise<Section> {
  const home = join(scratch, 'timeline');
  mkdirSync(home);
  const env = { PATH: process.env.PATH, HOME: home, HARNESSMETER_DATA_DIR: join(home, 'data') };
  writeBigSession(join(home, 'files'), 'big', Date.UTC(2026, 11, 15, 9), 10_000, 300);
  await startNode([CLI, 'import', join(home, 'files')], env).ended;

  let lines: string[] = [];
  await withServer(env, [], async (url) => {
    const browser = await launchChromium(home);
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.request.get(`${url}/?token=${readFileSync(join(home, 'data', 'token'), 'utf8').trim()}`, {
        maxRedirects: 0,
      });
      lines = await measurePage(page, `${url}/sessions/big`);
    } finally {
      await browser.close();
    }
  });
  return { text: lines.join('\n'), targets: [] };
}
