import { beforeAll, expect, test } from 'vitest';
import { httpReceiver } from '../support/receivers';
import * as see from './inspect';
import { eventually, setUpSite } from './site';
import { writeSession } from './transcript';

const site = setUpSite();
const MARKUP = `<img src=x onerror=alert(1)>${'long'.repeat(30)}`;

beforeAll(async () => {
  await site.import([
    await writeSession(site.scratch, [{ at: '2025-11-04T10:00:00Z', project: 'shop' }], 'earlier'),
    await writeSession(site.scratch, [{ at: '2025-11-11T10:00:00Z', project: MARKUP }], 'later'),
  ]);
});

test('the review shows the route’s figures, steps by week, fits a phone and prints without the shell', async () => {
  const page = await site.open('/review', { ...see.PHONE, colorScheme: 'dark' });
  expect(await see.stat(page, 'Spend')).toBe((await site.api('review')).document.figures[0].value);
  expect(await see.table(page, 'Top movers').innerText()).toContain(MARKUP);
  expect(await see.sidewaysScroll(page)).toBe(0);

  await page.getByRole('link', { name: 'Previous week' }).click();
  await eventually(() => see.paramOf(page, 'week')).toBe('2025-W45');
  await page.emulateMedia({ media: 'print' });
  await eventually(() => page.locator('body').innerText()).toMatch(/^Weekly cost review, 2025-W45/);
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('light');
});

test('a channel is added, tested, edited without its secrets and removed', async () => {
  const receiver = await httpReceiver();
  const page = await site.open('/alerts/channels?add=webhook', see.PHONE);
  await page.getByLabel('Webhook URL').fill(`${receiver.url}/s3cret`);
  await page.getByRole('button', { name: 'Generate a key' }).click();
  const key = await page.getByLabel('Signing key').inputValue();
  await page.getByRole('button', { name: 'Save channel' }).click();
  await page.getByRole('button', { name: /^Send a test/ }).click();
  await page.getByText(/^Delivered/).waitFor();
  expect([await see.sidewaysScroll(page), await see.seriousViolations(page)]).toEqual([0, []]);

  const [{ id }] = (await site.api('channels')).rows;
  await site.visit(page, `/alerts/channels?edit=${id}`);
  for (const secret of ['s3cret', key]) expect(await page.content()).not.toContain(secret);
  await page.getByLabel('Name').fill('On call');
  await page.getByRole('button', { name: 'Save channel' }).click();
  await page.getByRole('button', { name: 'Send a test: On call' }).click();
  expect((await receiver.received(2)).map(({ path }) => path)).toEqual(['/s3cret', '/s3cret']);

  await site.visit(page, `/alerts/channels?edit=${id}`);
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByText('Alerts reach nobody yet').waitFor();
});

test('the schedule and the team’s zone are saved', async () => {
  const page = await site.open('/review/schedule');
  await page.getByLabel('Zone', { exact: true }).fill('Asia/Tokyo');
  await page.getByRole('button', { name: 'Save zone' }).click();
  await page.getByText('follow Asia/Tokyo').waitFor();
  await page.getByRole('combobox', { name: 'Day' }).selectOption('Friday');
  await page.getByRole('button', { name: 'Save schedule' }).click();
  await page.getByText(/^Next on Fri, .* at 09:00/).waitFor();
  expect(await site.api('review/schedule')).toMatchObject({ nextAt: expect.stringContaining('T00:00') });
});
