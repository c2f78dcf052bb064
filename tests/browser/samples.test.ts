import { beforeAll, expect, test } from 'vitest';
import type { Compactions, List, SessionRow, Tools, Usage } from '@/lib/core/answers';
import { pageAddresses } from '../support/pages';
import { recordedHistories } from '../support/samples';
import * as see from './inspect';
import { eventually, setUpSite } from './site';

const site = setUpSite();
let team: SessionRow;

beforeAll(async () => {
  await site.import(recordedHistories());
  const { rows } = await site.api<List<SessionRow>>('sessions');
  team = rows.reduce((most, row) => (row.threads > most.threads ? row : most));
});

test('every page renders the recordings', async () => {
  const { request } = await site.open('/');
  for (const address of (await pageAddresses((route) => site.api(route))).values()) {
    const reply = await request.get(`${address}${address.includes('?') ? '&' : '?'}period=all`);
    // A page that fails after it has begun to stream still answers 200, with a digest in place of its content.
    expect([reply.status(), /data-dgst="\d/.test(await reply.text())], address).toEqual([200, false]);
  }
});

test('the totals shown are the API’s', async () => {
  const { totals } = await site.api<Usage>('usage');
  const page = await site.open('/?period=all');
  expect(await see.statNumber(page, 'Cost')).toBeCloseTo(totals.costUsd, 2);
  expect(await see.statNumber(page, 'Requests')).toBe(totals.requests);
  expect(await see.statNumber(page, 'Cache hit rate')).toBeCloseTo((totals.cacheHitRate ?? Number.NaN) * 100, 1);
  expect(await see.statNumber(page, 'Compactions')).toBe((await site.api<Compactions>('compactions')).total);

  await site.visit(page, '/cache?period=all');
  expect(await see.statNumber(page, 'Saved, estimated')).toBeCloseTo(Math.abs(totals.cacheSavedUsd), 2);
  await site.visit(page, '/tools?period=all');
  expect(await see.statNumber(page, 'Calls')).toBe((await site.api<Tools>('tools')).totals.calls);
  await site.visit(page, '/sessions?period=all');
  expect(await see.statNumber(page, 'Sessions')).toBe((await site.api<List<SessionRow>>('sessions')).total);
});

test('a row filters every page until its pill is removed', async () => {
  const { rows, totals } = await site.api<Usage>('usage?by=agent');
  const agent = rows[1]?.agent ?? '';
  const page = await site.open('/?period=all');
  await see.table(page, 'Top agents').getByRole('link', { name: agent, exact: true }).click();
  await eventually(() => see.statNumber(page, 'Requests')).toBe(rows[1]?.requests);

  await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: 'Agents' }).click();
  await eventually(() => see.cells(see.table(page, 'Cost by agent'), 'Agent').allInnerTexts()).toEqual([agent]);

  await page.getByRole('link', { name: `Remove filter Agent: ${agent}` }).click();
  await eventually(() => see.statNumber(page, 'Cost')).toBeCloseTo(totals.costUsd, 2);
  expect(new URL(page.url()).search).toBe('?period=all');
});

test('a project leads down to a session’s agent tree', async () => {
  const page = await site.open('/breakdown?period=all&by=project');
  await page.getByRole('link', { name: `Sessions of ${team.project}`, exact: true }).click();
  const session = see.table(page, 'Sessions').locator(`a[href*="${team.session}"]`);
  await see.table(page, 'Sessions').waitFor();
  while ((await session.count()) === 0) {
    const from = page.url();
    await page.getByRole('link', { name: 'Next page' }).click();
    await page.waitForURL((url) => url.href !== from);
  }
  await session.click();

  const tree = see.table(page, 'Agent tree');
  await eventually(() => tree.locator('tbody tr').count()).toBe(Math.min(team.threads, 25));
  expect(await tree.locator('[data-depth="1"]').count()).toBeGreaterThan(0);
  expect(see.numberIn(await see.cells(tree, 'Inclusive').first().innerText())).toBeCloseTo(team.costUsd, 2);

  const child = tree.locator('[data-depth="1"] bdi').first();
  const name = await child.innerText();
  await child.click();
  await page
    .getByRole('region', { name: `Context of ${name}` })
    .getByRole('application')
    .waitFor();
});

test('a count of failures leads to the sessions that had them', async () => {
  const tool = (await site.api<Tools>('tools')).rows.find((row) => row.outcomes.failed > 0)?.tool ?? '';
  const { total } = await site.api<List<SessionRow>>(`sessions?${new URLSearchParams({ tool, outcome: 'failed' })}`);
  const page = await site.open('/tools?period=all');
  await see.cells(see.table(page, 'Outcomes by tool'), 'Failed').getByRole('link').first().click();
  expect(see.numberIn(await page.getByRole('heading', { name: /matching session/ }).innerText())).toBe(total);
});
