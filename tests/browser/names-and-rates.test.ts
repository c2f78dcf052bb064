import { beforeAll, expect, test } from 'vitest';
import * as see from './inspect';
import { eventually, setUpSite } from './site';
import { writeSession } from './transcript';

const site = setUpSite();
const MARKUP = '<img src=x onerror=alert(1)>';
const MODEL = `${MARKUP} 100%/모델&x=#${'long'.repeat(30)}`;
const SESSION = '<b>50%25 a/b?c#한';

beforeAll(async () => {
  const names = { model: MODEL, tool: 'long'.repeat(40), branch: MODEL, project: MARKUP };
  await site.import([await writeSession(site.scratch, [{ at: '2025-11-03T10:00:00Z', ...names }], SESSION)]);
});

test('markup in names stays text, and long names fit a phone', async () => {
  const page = await site.open('/', see.PHONE);
  const paths = ['/', '/agents', '/cache?by=model', '/context', '/sessions', '/settings'];
  const filter = new URLSearchParams({ model: MODEL });
  for (const path of [...paths, `/?${filter}`, `/tools?${filter}`]) {
    await site.visit(page, path);
    expect(await page.locator('main').innerText(), path).toContain(MARKUP);
    expect(await page.locator('main img').count(), path).toBe(0);
    expect(await see.sidewaysScroll(page), path).toBe(0);
  }
});

test('any name works as a filter, and any id as a session’s address', async () => {
  const page = await site.open('/');
  await see.table(page, 'Top models').getByRole('link', { name: MODEL, exact: true }).click();
  await eventually(() => see.paramOf(page, 'model')).toBe(MODEL);
  await see.table(page, 'Top sessions').getByRole('link').click();
  await see.table(page, 'Agent tree').waitFor();
  expect(await page.locator('main code').innerText()).toBe(SESSION);
  await page.reload();
  await see.table(page, 'Agent tree').waitFor();
});

test('an unpriced model shows as such until a rate reprices it', async () => {
  const page = await site.open('/');
  expect(await see.stat(page, 'Cost')).toBe('Unpriced');
  await page.getByRole('link', { name: 'Set a rate in Settings' }).click();
  await page.getByRole('link', { name: `Set a rate for ${MODEL}` }).click();

  const rate = page.getByRole('form', { name: 'Add a rate' });
  await eventually(() => rate.getByLabel('Model').inputValue()).toBe(MODEL);
  for (const field of await rate.getByRole('spinbutton').all()) await field.fill('8');
  await rate.getByRole('button').click();
  await see.table(page, 'Your rates').waitFor();

  const discount = page.getByRole('form', { name: 'Add a discount' });
  await discount.getByLabel('Model').fill('*not a prefix');
  await discount.getByLabel('Percent off').fill('25');
  await discount.getByRole('button').click();
  await page.getByRole('status').getByText('give a model id').waitFor();
  expect(site.takeProblems().join()).toContain('400');
  await discount.getByLabel('Model').fill('*');
  await discount.getByRole('button').click();
  await see.table(page, 'Your discounts').waitFor();
  await site.visit(page, '/');
  expect(await see.stat(page, 'Cost')).toBe('$6.00');

  await site.visit(page, '/settings');
  await page.getByRole('button', { name: `Remove the rate for ${MODEL}` }).click();
  await see.table(page, 'Models').getByText('Unpriced').waitFor();
  await site.visit(page, '/');
  expect(await see.stat(page, 'Cost')).toBe('Unpriced');
});
