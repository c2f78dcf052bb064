import { expect, test } from 'vitest';
import { fixture } from '../support/samples';
import { onCleanUp } from '../support/scratch';
import { TeamServer } from '../support/team';
import { launchChromium } from './chromium';
import { cells, heading, PHONE, seriousViolations, sidewaysScroll, table, untilLive } from './inspect';
import { eventually } from './site';

const team = new TeamServer();
await team.serveTeam();
const admin = await team.firstAdmin();
const member = await team.addPerson(admin, 'frontend-1', 'member', 'web');
const browser = await launchChromium(team.home);
onCleanUp(() => browser.close());

async function open(who: Record<string, string>, path: string, options = {}) {
  const page = await browser.newPage({ baseURL: team.url, extraHTTPHeaders: who, ...options });
  page.setDefaultTimeout(60_000);
  await page.goto(path);
  await untilLive(page);
  return page;
}

test('an empty server says how to enrol, and who has not', async () => {
  const page = await open(member, '/team');
  expect(await page.getByRole('heading', { level: 3 }).allTextContents()).toEqual(['Enrol your laptop']);
  expect(await cells(table(page, 'Gone quiet'), 'Who').allTextContents()).toEqual(['frontend-1', 'lead-1']);
  await team.run('import', fixture('basic'), '--person', 'backend-1');
});

test('a saved view is shared by its link', async () => {
  const page = await open(member, '/team?period=all');
  await page.keyboard.press('v');
  const form = page.getByRole('form', { name: 'Save this view' });
  await form.getByLabel('Name').fill('All <time>');
  await form.getByLabel('Share it').check();
  expect(await seriousViolations(page)).toEqual([]);
  await form.locator('[type=submit]').click();
  const link = await form.locator('code').innerText();

  const other = await open(admin, link, PHONE);
  await eventually(() => other.url()).toBe(`${team.url}/team?period=all`);
  await table(other, 'Cost by person').waitFor();
  expect(await sidewaysScroll(other)).toBe(0);

  const list = await open(member, '/views');
  expect(await seriousViolations(list)).toEqual([]);
  await list.getByRole('button', { name: 'Unshare All <time>' }).click();
  await list.getByText('Only you').waitFor();
  expect(await heading(await open(admin, link))).toBe('No such view');
});

test('an admin limits per-person figures, and a member is told so', async () => {
  const people = async (who) =>
    cells(table(await open(who, '/team?period=all'), 'Cost by person'), 'Person').allTextContents();
  expect(await people(member)).toEqual(['backend-1']);
  const settings = await open(admin, '/settings/people');
  await settings.getByRole('button', { name: 'Limit them' }).click();
  await settings.getByRole('button', { name: 'Show them to everybody' }).waitFor();
  expect([await people(member), await people(admin)]).toEqual([['Others (hidden)'], ['backend-1']]);
  expect(await heading(await open(member, '/?person=backend-1'))).toBe('This view is not open to you');
  const sessions = await open(member, '/sessions?period=all');
  await sessions.getByText('hidden, as other people’s').waitFor();
  expect(await seriousViolations(sessions)).toEqual([]);
});
