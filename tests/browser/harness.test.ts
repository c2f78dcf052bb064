import { expect, test } from 'vitest';
import { Installation } from '../support/installation';
import { agent, repository, skill } from '../support/scanned';
import { paramOf, stat } from './inspect';
import { eventually, setUpSite } from './site';

const site = setUpSite();

test('from nothing scanned, to findings with their limits, to drift', async () => {
  const page = await site.open('/components/checks');
  await page.getByRole('heading', { name: 'No harness has been scanned yet' }).waitFor();

  const command = new Installation({ HARNESSMETER_DATA_DIR: `${site.scratch}/data` });
  const shared = { 'CLAUDE.md': 'x\n'.repeat(160), ...agent('<img src=x>', 'tools: Read') };
  await command.run('scan', repository({ ...shared, ...skill('ship') }), '--person', 'one');
  await command.run('scan', repository({ ...shared, ...skill('ship', 'Edited.') }), '--person', 'two');

  await site.visit(page, '/components/checks');
  expect(await stat(page, 'Warnings')).toBe('1');
  expect(await page.locator('[data-rule=agent-without-model]').innerText()).toContain('<img src=x> names no model');
  await page.getByRole('button', { name: 'Limits' }).click();
  await page.getByLabel('Most lines in CLAUDE.md').fill('200');
  await page.keyboard.press('Enter');
  await eventually(() => stat(page, 'Warnings')).toBe('0');
  expect(paramOf(page, 'instruction-lines')).toBe('200');

  await page.getByRole('link', { name: 'Inventory' }).click();
  const drift = await page.getByRole('region', { name: 'Drifted apart' }).innerText();
  expect(drift).toMatch(/ship[\s\S]*two[\s\S]*one/);
});
