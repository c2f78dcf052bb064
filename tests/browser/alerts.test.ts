import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { compactionLine, stamp } from '../support/incidents';
import { writeFile } from '../support/scratch';
import { jsonLines, reply } from '../support/transcripts';
import * as see from './inspect';
import { eventually, setUpSite } from './site';

const site = setUpSite();
const PROJECT = '<img src=x onerror=alert(1)>';
const TITLE = `Automatic compaction in ${PROJECT}`;

beforeAll(async () => {
  const [now, cwd] = [Date.now(), `/home/dev/${PROJECT}`];
  const lines = [reply('r', { ...stamp('live', now), usage: { output_tokens: 100_000 } }), compactionLine('live', now)];
  await site.import([
    writeFile(path.join(site.scratch, 'live.jsonl'), jsonLines(lines.map((line) => ({ ...line, cwd })))),
  ]);
});

test('a firing alert is acknowledged and silenced in place, and leads to its session', async () => {
  const page = await site.open('/alerts');
  const firing = page.getByRole('list', { name: 'Firing alerts' });
  expect(await firing.innerText()).toContain('$2.00 for the session');
  expect(await page.locator('main img').count()).toBe(0);
  await firing.getByRole('button', { name: `Acknowledge: ${TITLE}` }).click();
  await firing.getByText('Acknowledged').waitFor();
  await firing.getByRole('button', { name: `Silence: ${TITLE}` }).click();
  await page.getByRole('button', { name: 'For 1 day' }).click();
  await firing.getByText('Silenced').waitFor();
  await firing.getByRole('link', { name: TITLE }).click();
  await page.waitForURL(/\/sessions\/live\?/);

  await site.visit(page, '/alerts/silences');
  await page.getByRole('button', { name: /^End now/ }).click();
  await page.getByText('Expired').waitFor();
  await page.getByLabel('Kind').selectOption('budget');
  await page.getByRole('button', { name: 'Start silence' }).click();
  await page.getByRole('heading', { name: 'Budget alerts for everything' }).waitFor();
});

test('a budget is added, scoped and removed from the Rules page', async () => {
  const page = await site.open('/alerts/rules');
  await page.getByRole('button', { name: 'Add a rule' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Budget' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Tight');
  await page.getByLabel('Dollars').fill('2.5');
  await page.getByLabel('Project', { exact: true }).fill(PROJECT);
  await page.getByLabel('or project').fill('blog');
  await page.getByRole('button', { name: 'Save rule' }).click();
  await page.getByText(`Only for project ${PROJECT} or blog.`).waitFor();

  await site.visit(page, '/alerts');
  expect(await page.getByRole('region', { name: 'Budgets' }).innerText()).toContain('$2.00 of $2.50 (80.0%)');
  await page.getByRole('link', { name: 'Tight: 80% of the limit reached' }).waitFor();
  await site.visit(page, '/alerts/rules');
  await page.getByRole('link', { name: 'Edit: Tight' }).click();
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Remove' }).click();
  await eventually(() => site.api('budgets')).toMatchObject({ total: 0 });
});

test('a refused rule says why, and keeps what was typed', async () => {
  const page = await site.open('/alerts/rules?edit=budget');
  await page.getByLabel('Thresholds').fill('50, 5000');
  await page.getByRole('button', { name: 'Save rule' }).click();
  await page.getByRole('alert').getByText('“Thresholds, %” is not valid').waitFor();
  expect(await page.getByLabel('Thresholds').inputValue()).toBe('50, 5000');
  expect(await see.seriousViolations(page)).toEqual([]);
  expect(site.takeProblems().join()).toContain('400');
});
