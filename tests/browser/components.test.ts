import { expect, test } from 'vitest';
import * as see from './inspect';
import { eventually, setUpSite } from './site';

const site = setUpSite({}, 'demo');

test('after the model upgrade, a flag leads to its evidence and to a recorded decision', async () => {
  const page = await site.open('/components');
  const flags = page.getByRole('region', { name: 'Needs a decision' });
  const flag = flags.getByRole('listitem').filter({ hasText: 'plan-first' });
  expect(await flag.innerText()).toMatch(/May delete[\s\S]*Its declared condition holds[\s\S]*a month/);
  const flagged = await see.statNumber(page, 'May delete');

  await flag.getByRole('link').click();
  await eventually(() => see.heading(page)).toBe('plan-first');
  const evidence = await page.getByRole('region', { name: 'Evidence' }).innerText();
  expect(evidence).toMatch(/claude-opus-5-6 makes over \d+% of requests\s*Holds/);
  expect(evidence).toMatch(/Used in under \d+% of sessions\s*Holds[\s\S]*at most [\d.]+%, with 95% confidence/);
  const upgrade = await page.getByRole('region', { name: 'Before and after the model change' }).innerText();
  expect(upgrade).toMatch(/took over from claude-opus-5-5[\s\S]*Observational/);

  await site.visit(page, page.url().replace(/^.*?(?=\/components)/, ''));
  const note = '<b>The new model</b> plans by itself';
  await page.getByRole('combobox', { name: 'Decision' }).selectOption('Retire');
  await page.getByLabel('Note').fill(note);
  await page.keyboard.press('Enter');
  await eventually(() => page.getByRole('list', { name: 'Recorded decisions' }).innerText()).toContain(note);
  const { rows } = await site.api<{ rows: object[] }>('decisions');
  expect(rows[0]).toMatchObject({ name: 'plan-first', action: 'retire', note, verdict: 'may-delete' });

  await site.visit(page, '/components');
  expect(await flags.innerText()).not.toContain('plan-first');
  expect(await see.statNumber(page, 'May delete')).toBe(flagged - 1);
});

test('a past retirement shows what it saved, on a phone too', async () => {
  const page = await site.open('/components/decisions', { viewport: { width: 390, height: 844 } });
  const retired = see.table(page, 'Retired').getByRole('row').filter({ hasText: 'jquery-upgrade' });
  expect(see.numberIn(await see.cells(retired, 'Saved in all').innerText())).toBeGreaterThan(0);
  await retired.getByRole('link').click();
  await page.getByRole('region', { name: 'After its removal' }).waitFor();
  expect(await see.sidewaysScroll(page)).toBe(0);
});

test('the verdict on the condition was not there before the upgrade', async () => {
  const at = new Date(Date.now() - 50 * 86_400_000).toISOString();
  const { row } = await site.api<{ row: object }>(`component?kind=skill&name=plan-first&at=${at}`);
  expect(row).toMatchObject({ verdict: 'keep' });
});
