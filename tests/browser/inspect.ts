import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** Returns once the page answers keys and clicks, and its charts are drawn. */
export async function untilLive(page: Page): Promise<void> {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.waitForFunction(() => {
    const hydrated = (node: Element): boolean => Object.keys(node).some((key) => key.startsWith('__reactProps'));
    const drawn = (figure: Element): boolean => figure.querySelector('[role=application]') !== null;
    const isPlain = document.scripts.length === 0;
    return (
      (isPlain || [...document.querySelectorAll('a, button')].every(hydrated)) &&
      [...document.querySelectorAll('figure')].every(drawn)
    );
  });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve))));
}

export function heading(page: Page): Promise<string> {
  return page.getByRole('heading', { level: 1 }).innerText();
}

export function stat(page: Page, label: string): Promise<string> {
  return page.locator(`[data-stat="${label}"] strong`).innerText();
}

/** The first number in a text, read without the dashboard's own formatters. */
export function numberIn(text: string): number {
  return Number(/\d[\d,]*(\.\d+)?/.exec(text)?.[0].replaceAll(',', ''));
}

export async function statNumber(page: Page, label: string): Promise<number> {
  return numberIn(await stat(page, label));
}

export function table(page: Page, name: string): Locator {
  return page.getByRole('table', { name, exact: true });
}

export function cells(within: Locator, column: string): Locator {
  return within.locator(`td[data-title="${column}"]`);
}

export function paramOf(page: Page, name: string): string | null {
  return new URL(page.url()).searchParams.get(name);
}

export function sidewaysScroll(page: Page): Promise<number> {
  return page.evaluate(() => Math.max(document.documentElement.scrollWidth - window.innerWidth, 0));
}

/** The cells whose text runs over their neighbour's. */
export function spillingCells(page: Page): Promise<string[]> {
  return page
    .locator('td')
    .evaluateAll((all) =>
      all.filter((cell) => cell.scrollWidth > cell.clientWidth + 10).map((cell) => cell.textContent),
    );
}

export async function seriousViolations(page: Page, options: axe.RunOptions = {}): Promise<string[]> {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(
    (chosen) => (window as unknown as { axe: typeof axe }).axe.run({ ...chosen, resultTypes: ['violations'] }),
    options,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${page.url()} ${id}: ${node.html.slice(0, 160)}`));
}
