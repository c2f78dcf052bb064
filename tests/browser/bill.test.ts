import { expect, test } from 'vitest';
import { anthropicCost, exportPath } from '../support/billing';
import { ProviderMock } from '../support/provider-mock';
import * as see from './inspect';
import { eventually, setUpSite } from './site';
import { writeSession } from './transcript';

const mock = await new ProviderMock().start();
const site = setUpSite(mock.env);

test('uploads alone give cost and cache charts, and the Overview and Cache pages lead there', async () => {
  const page = await site.open('/bill');
  await page.getByLabel('CSV files').setInputFiles(['anthropic-usage', 'anthropic-cost'].map(exportPath));
  await page.getByRole('button', { name: 'Import' }).click();
  await eventually(() => see.stat(page, 'Billed cost')).toBe('$1,238.38');
  await page.getByText('Imported anthropic-cost.csv').waitFor();

  for (const [path, link, chart] of [
    ['/', 'See billed cost', 'Billed cost per day'],
    ['/cache', 'See billed cache use', 'Billed cache hit rate per day'],
  ]) {
    await site.visit(page, path);
    await page.getByRole('link', { name: link }).click();
    await page.getByRole('figure', { name: chart }).waitFor();
  }
  expect(await see.stat(page, 'Billed cache hit rate')).toBe('50.5%');
});

test('the gap leads down to the sessions of its UTC day and model', async () => {
  const turns = ['2026-11-04T23:30:00Z', '2026-11-05T00:30:00Z'].map((at) => ({
    at,
    model: 'claude-haiku-4-5-20251001',
  }));
  await site.import([await writeSession(site.scratch, turns)]);
  const page = await site.open('/bill?from=2026-11-04&to=2026-11-04&tz=Asia/Tokyo&person=someone');
  expect(await see.stat(page, 'Gap')).toBe('+$0.25');
  await page.getByText('cannot be filtered by person').waitFor();
  await page.getByTitle('See the sessions').click();
  await eventually(() => see.heading(page)).toBe('Sessions');
  expect(await page.locator('main').innerText()).toContain('$1.00');
});

test('the forms name what is wrong, and a key never comes back', async () => {
  const page = await site.open('/bill/sources');
  const buffer = Buffer.from(anthropicCost([['03/04/2026', '<b>m</b>', 'Default', 1]]));
  await page.getByLabel('CSV files').setInputFiles({ name: 'saved.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Import' }).click();
  await page.getByText('could be 2026-04-03 or 2026-03-04').waitFor();
  await page.getByLabel('Dates').selectOption('dmy');
  await page.getByRole('button', { name: 'Import' }).click();
  await page.getByText('Imported saved.csv').waitFor();

  for (const [key, outcome] of [
    ['sk-wrong', 'Anthropic refused the key'],
    ['sk-ant-admin01-one', 'Key stored'],
  ]) {
    await page.getByLabel('Admin key', { exact: true }).fill(key);
    await page.getByRole('button', { name: 'Save and pull' }).click();
    await page.getByText(outcome).waitFor();
  }
  expect(site.takeProblems().filter((problem) => !problem.includes('400'))).toEqual([]);
  await site.visit(page, '/bill/sources');
  expect(await page.content()).not.toContain('admin01');
  await page.getByRole('button', { name: 'Pull now' }).click();
  await page.getByText('Up to date.').waitFor();
});

test('markup in a bill stays text', async () => {
  const page = await site.open('/bill?to=2026-11-30');
  await page.getByText('<b>m</b>').waitFor();
});
