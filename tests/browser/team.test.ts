import { expect, test } from 'vitest';
import { Laptop } from '../support/laptop';
import { startProvider } from '../support/oidc';
import { freePort } from '../support/ports';
import { fixture } from '../support/samples';
import { onCleanUp } from '../support/scratch';
import { PASSWORD, TeamServer } from '../support/team';
import { launchChromium } from './chromium';
import { cells, heading, table, untilLive } from './inspect';
import { eventually } from './site';

const port = await freePort();
const team = new TeamServer(await startProvider(`http://127.0.0.1:${port}/api/auth/callback/oidc`));
await team.run('import', fixture('basic'), '--person', 'lead-1');
await team.serveTeam(port, '--person', 'lead-1');
const browser = await launchChromium(team.home);
onCleanUp(() => browser.close());

/** Another person's browser. */
async function visit(link: string, options = {}) {
  const page = await browser.newPage({ baseURL: team.url, ...options });
  page.setDefaultTimeout(30_000);
  page.on('dialog', (dialog) => dialog.accept());
  await go(page, link);
  return page;
}

async function go(page, link: string) {
  await page.goto(link);
  await untilLive(page);
}

async function submit(page, form: string, fields: Record<string, string>) {
  const within = page.getByRole('form', { name: form, exact: true });
  for (const [label, value] of Object.entries(fields)) await within.getByLabel(label).fill(value);
  await within.locator('[type=submit]').click();
  return within;
}

async function arrive(page, path: string) {
  await page.waitForURL((url) => url.pathname === path);
  await untilLive(page);
}

async function singleSignOn(page, email: string) {
  await page.getByRole('button', { name: 'Continue with single sign-on' }).click();
  await page.getByLabel('Address').fill(email);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.waitForURL((url) => url.port === String(port));
  await untilLive(page);
}

let admin: Awaited<ReturnType<typeof visit>>;

async function invite(person: string) {
  await go(admin, '/settings/people');
  const form = await submit(admin, 'Invite somebody', {
    Email: `${person}@example.test`,
    Team: 'platform',
    'Name in the data': person,
  });
  return form.locator('code').innerText();
}

test("the console's link makes the first admin, who keeps the local history", async () => {
  admin = await visit(team.link);
  await submit(admin, 'Become the admin', { Email: 'lead-1@example.test', Password: PASSWORD });
  await arrive(admin, '/settings/people');
  expect(await table(admin, 'People').locator('tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/lead-1\s+lead-1@example.test\s+admin\s+None\s+1/),
  ]);
  expect(await heading(await visit(team.link))).toBe('This link no longer works');
});

test('an invited member joins, signs out, and comes back to the page that they asked for', async () => {
  const member = await visit(await invite('backend-1'));
  await submit(member, 'Join', { Password: PASSWORD });
  await arrive(member, '/settings/account');
  expect(await member.getByRole('navigation', { name: 'Views' }).innerText()).not.toContain('People');
  await member.getByRole('button', { name: 'Your account' }).click();
  await member.getByRole('button', { name: 'Sign out' }).click();
  await arrive(member, '/sign-in');

  await go(member, '/tools?period=all');
  await submit(member, 'Sign in', { Email: 'backend-1@example.test', Password: 'wrong' });
  await member.getByText('The address or the password is wrong.').waitFor();
  await submit(member, 'Sign in', { Password: PASSWORD });
  await arrive(member, '/tools');
  expect(member.url()).toContain('period=all');
});

test('single sign-on lets in the invited and those with an account, and nobody else', async () => {
  const invited = await visit(await invite('frontend-1'));
  await singleSignOn(invited, 'frontend-1@example.test');
  expect(new URL(invited.url()).pathname).toBe('/settings/account');
  const known = await visit('/sessions');
  await singleSignOn(known, 'backend-1@example.test');
  expect(await heading(known)).toBe('Sessions');

  await invite('unverified-1');
  for (const [email, refusal] of [
    ['stranger@example.test', 'Nobody has invited that address'],
    ['unverified-1@example.test', 'has not verified your address'],
  ]) {
    const refused = await visit('/');
    await singleSignOn(refused, email);
    await refused.getByText(refusal).waitFor();
  }
  await go(admin, '/settings/people');
  expect(await cells(table(admin, 'People'), 'Person').allInnerTexts()).toEqual(['backend-1', 'frontend-1', 'lead-1']);
  expect(await cells(table(admin, 'People'), 'Team').allInnerTexts()).toEqual(['platform', 'platform', 'None']);
});

test('a key is shown once, and stops working when it is revoked', async () => {
  await go(admin, '/settings/account');
  const key = await (await submit(admin, 'New key', { Name: 'finance sheet' })).locator('code').innerText();
  const status = async () => (await team.call({ authorization: `Bearer ${key}` }, 'GET', '/api/v1/usage')).status;
  expect(await status()).toBe(200);
  await go(admin, '/settings/account');
  expect(await admin.content()).not.toContain(key);
  await admin.getByRole('button', { name: 'Revoke finance sheet' }).click();
  await eventually(status).toBe(401);
});

test("laptops enrol by their Account page's command, send as its owner, and keep their data once it is revoked", async () => {
  async function enrolLaptop(person: string, requests: number) {
    const page = await visit(await invite(person));
    await submit(page, 'Join', { Password: PASSWORD });
    await arrive(page, '/settings/account');
    const laptop = new Laptop();
    const ids = Array.from({ length: requests }, (_, index) => `req_${person}_${index}`);
    laptop.record(`${person}-work`, laptop.repository('ledger'), ids);
    laptop.record(`${person}-own`, laptop.repository('diary'), [`req_${person}_diary`]);
    async function runCommand(name: string, ...more: string[]) {
      const form = await submit(page, 'Enrol a laptop', { 'Laptop’s name': name });
      const [program, ...words] = (await form.locator('code').innerText()).split(' ');
      expect(program).toBe('harnessmeter');
      return (await laptop.run(...words, ...more)).stderr;
    }
    // Whatever name the laptop gives, the key decides.
    expect(await runCommand('first', '--project', 'ledger', '--person', 'lead-1')).toContain(`as ${person}.`);
    return { page, laptop, runCommand };
  }
  async function requestsBy(query: string, column: string) {
    await go(admin, `/breakdown?period=all&${query}`);
    const shown = admin.getByRole('table').first();
    const [names, counts] = await Promise.all([column, 'Requests'].map((title) => cells(shown, title).allInnerTexts()));
    return Object.fromEntries(names.map((name, index) => [name, counts[index]]));
  }
  const byPerson = () => requestsBy('by=person&project=ledger', 'Person');

  const { page, laptop, runCommand } = await enrolLaptop('data-1', 2);
  await enrolLaptop('data-2', 3);
  expect(await byPerson()).toEqual({ 'data-1': '2', 'data-2': '3' });
  expect(await requestsBy('by=project&person=data-1', 'Project')).toEqual({ ledger: '2' });

  await go(page, '/settings/account');
  await page.getByRole('button', { name: 'Revoke first' }).click();
  await eventually(async () => (await laptop.attempt('doctor')).stdout).toMatch(/fault .*refused the key/);
  laptop.record('data-1-work', `${laptop.home}/ledger`, ['req_while_revoked']);
  const refused = await laptop.attempt('collect', '--once');
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringMatching(/was revoked.*kept on this machine/)]);
  expect(await byPerson()).toEqual({ 'data-1': '2', 'data-2': '3' });

  await go(page, '/settings/account');
  await runCommand('second');
  expect(await byPerson()).toEqual({ 'data-1': '3', 'data-2': '3' });
});

test('signing in never leads to another site', async () => {
  const page = await visit('/sign-in?next=//elsewhere.example.test');
  await submit(page, 'Sign in', { Email: 'lead-1@example.test', Password: PASSWORD });
  await arrive(page, '/');
  expect(page.url()).toBe(`${team.url}/`);
});
