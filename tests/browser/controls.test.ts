import { beforeAll, expect, test } from 'vitest';
import * as see from './inspect';
import { eventually, setUpSite } from './site';
import { writeSession } from './transcript';

const site = setUpSite();
const WEEK = '/?from=2025-11-10&to=2025-11-16&tz=UTC';

beforeAll(async () => {
  const days = ['03T10:00', '03T11:00', '10T10:00', '13T10:00', '13T23:30'];
  const turns = days.map((day) => ({ at: `2025-11-${day}:00Z` }));
  await site.import([
    await writeSession(site.scratch, turns),
    await writeSession(site.scratch, [{ at: '2025-10-01T10:00:00Z', project: 'billing' }]),
  ]);
});

test('the previous period is compared until that is turned off', async () => {
  const page = await site.open(WEEK);
  const requests = page.locator('[data-stat="Requests"]');
  expect(await requests.innerText()).toContain('50%');
  await page.keyboard.press('x');
  await eventually(() => requests.innerText()).not.toContain('50%');
  expect(see.paramOf(page, 'compare')).toBe('off');
});

test.each([
  ['click', WEEK],
  ['tap', `${WEEK}&metric=cache`],
] as const)('a %s on a chart narrows the period to that day', async (action, path) => {
  const page = await site.open(path, { hasTouch: true });
  // The middle of a week's chart is its Thursday.
  await page.getByRole('application')[action]();
  await page.getByText('per hour').first().waitFor();
  expect([see.paramOf(page, 'from'), see.paramOf(page, 'to')]).toEqual(['2025-11-13', '2025-11-13']);
  expect(await see.statNumber(page, 'Requests')).toBe(2);
});

test('a chart works by keyboard', async () => {
  const page = await site.open(WEEK);
  await page.getByRole('application').focus();
  await page.keyboard.press('ArrowRight');
  await page.getByText('Tue, Nov 11').waitFor();
  await page.keyboard.press('Enter');
  await eventually(() => see.paramOf(page, 'to')).toBe('2025-11-11');
});

test('keys and the menu choose periods', async () => {
  const page = await site.open(WEEK);
  await page.keyboard.press('ArrowLeft');
  await eventually(() => see.statNumber(page, 'Requests')).toBe(2);
  await page.keyboard.press('w');
  await page.getByText('Nothing in this period').waitFor();

  await page.keyboard.press('c');
  await page.getByLabel('From', { exact: true }).fill('2025-10-01');
  await page.getByLabel('To', { exact: true }).fill('2025-11-10');
  expect(await see.seriousViolations(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await eventually(() => see.statNumber(page, 'Requests')).toBe(4);
});

test('the time zone moves requests between days', async () => {
  const page = await site.open('/?from=2025-11-13&to=2025-11-13&tz=UTC');
  await page.getByRole('button', { name: 'Time zone: UTC' }).click();
  await page.getByRole('searchbox').fill('kolkata');
  await page.keyboard.press('Enter');
  await eventually(() => see.statNumber(page, 'Requests')).toBe(1);
  expect(see.paramOf(page, 'tz')).toBe('Asia/Kolkata');
});

test('typing in the filter menu searches and sets off no shortcut', async () => {
  const page = await site.open('/?period=all');
  await page.keyboard.press('f');
  await page.getByRole('dialog', { name: 'Filter' }).getByRole('link', { name: 'billing' }).waitFor();
  await page.keyboard.type('bill\n');
  await eventually(() => see.statNumber(page, 'Requests')).toBe(1);
  expect(new URL(page.url()).search).toBe('?period=all&project=billing');
});

test('a chosen theme outlasts a reload', async () => {
  const page = await site.open('/', { colorScheme: 'light' });
  const background = (): Promise<string> => page.locator('html').evaluate((html) => getComputedStyle(html).background);
  const light = await background();
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  const dark = await background();
  expect(dark).not.toBe(light);
  await page.reload();
  expect(await background()).toBe(dark);
});

test.each([
  ['/?from=yesterday', 'is not a valid day'],
  ['/agents?tz=Mars/Olympus', 'is not a time zone'],
  ['/sessions?page=0', 'is not a page number'],
  ['/cache?from=0001-01-01', 'Choose a shorter period'],
])('%s explains its mistake and can be reset', async (path, message) => {
  const page = await site.open(path);
  expect(await page.locator('main').innerText()).toContain(message);
  await page.getByRole('link', { name: 'Reset the view' }).click();
  await page.getByRole('region', { name: 'Summary' }).waitFor();
});

test('an unknown filter value, session or page each says so', async () => {
  const page = await site.open('/?model=nothing');
  await page.getByText('Nothing matches these filters').waitFor();
  await site.visit(page, '/sessions/nothing');
  expect(await see.heading(page)).toBe('Session not found');
  await site.visit(page, '/nothing');
  expect(await see.heading(page)).toBe('Page not found');
  expect(site.takeProblems().join()).toContain('404');
});
