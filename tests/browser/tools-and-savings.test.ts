import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { generateHistory } from '@/lib/demo/generate';
import { scratchFolder } from '../support/scratch';
import * as see from './inspect';
import { eventually, setUpSite } from './site';

const site = setUpSite();
const CONFUSION = '/tools/confusion?period=all';

beforeAll(async () => {
  const { homes } = generateHistory(scratchFolder(), { seed: 3, now: Date.UTC(2027, 0, 2), days: 20, people: 4 });
  await site.import(homes.map(({ path }) => path));
});

async function expectToReach(page: Page, route: string): Promise<void> {
  const { rows } = await site.api(route);
  await see.table(page, 'Sessions').locator('tbody td:first-child a').first().click();
  await eventually(() => new URL(page.url()).pathname).toBe(`/sessions/${rows[0].session}`);
}

test('each headline number of confusion is the API’s, and leads to a confused session', async () => {
  const { totals } = await site.api('confusion');
  const page = await site.open(CONFUSION);
  expect(await see.statNumber(page, 'Confused calls')).toBe(totals.count);
  expect(await see.statNumber(page, 'Wasted requests')).toBeCloseTo(totals.wastedCostUsd, 1);
  for (const label of ['Confused calls', 'Confusion rate', 'Wasted requests', 'Errors that followed']) {
    await site.visit(page, CONFUSION);
    await page.getByRole('link', { name: label, exact: true }).click();
    await expectToReach(page, 'sessions?confusion=any');
  }
});

test('each headline number of outcomes leads to a session', async () => {
  const page = await site.open('/tools?period=all');
  for (const [label, route] of [
    ['Calls', 'sessions'],
    ['Error rate', 'sessions?outcome=failed'],
    ['Failed', 'sessions?outcome=failed'],
    ['Stopped', 'sessions?outcome=denied'],
  ]) {
    await site.visit(page, '/tools?period=all');
    await page.getByRole('link', { name: label, exact: true }).click();
    await expectToReach(page, route);
  }
});

test('a cell of the matrix leads to the sessions with that pair', async () => {
  const page = await site.open(CONFUSION);
  expect(await page.getByText('A wrong call that succeeds cannot be seen').first().isVisible()).toBe(true);
  expect(await page.getByText('15 tools').isVisible()).toBe(true);
  await page.getByRole('link', { name: /: Bash to Read\./ }).click();
  await expectToReach(page, 'sessions?confusion=Bash>Read');
});

test('each saving on the Overview leads to a page with its evidence', async () => {
  const { rows } = await site.api('savings');
  expect(rows.length).toBeGreaterThan(3);
  const page = await site.open('/?period=all&savings=all');
  const items = page.getByRole('region', { name: 'Savings' }).getByRole('listitem');
  await eventually(() => items.count()).toBe(rows.length);
  expect(await items.last().innerText()).toContain('Price comparison only');
  for (const link of await items
    .getByRole('link')
    .evaluateAll((links) => links.map((each) => each.getAttribute('href')))) {
    await site.visit(page, link);
    await page.locator('main table tbody tr').first().waitFor();
  }
});
