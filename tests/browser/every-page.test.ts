// The pages come from app/, so a new one is checked without being named here.
import { readFile } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { rightForPage } from '@/lib/core/access-rules';
import { PAGE_ROUTES, pageAddresses } from '../support/pages';
import { fixture } from '../support/samples';
import { onCleanUp } from '../support/scratch';
import { TeamServer } from '../support/team';
import { launchChromium } from './chromium';
import * as see from './inspect';
import { eventually, type Site, setUpSite } from './site';

const DESKTOP = { width: 1280, height: 800 };
const CONTRAST = 'color-contrast';
/** Only a team server has the pages for signing in. */
const INSIDE = PAGE_ROUTES.filter((route) => rightForPage(route) !== 'open');
const NEEDS_NO_HISTORY = /^\/(alerts|bill|settings|views|sessions\/|review\/|components\/(checks|detail|inventory))/;
/** These have no table in the demo. */
const WITHOUT_CSV = ['/alerts/channels', '/review', '/settings/account', '/views', '/views/[id]'];

/** The theme changes only colours, and the width changes none, so each later pass runs the rules that can differ. */
async function expectAccessible(page: Page): Promise<void> {
  expect.soft(await see.seriousViolations(page), 'light').toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect.soft(await see.seriousViolations(page, { runOnly: [CONTRAST, 'link-in-text-block'] }), 'dark').toEqual([]);
  await page.setViewportSize(see.PHONE.viewport);
  // Charts take a frame to follow.
  await eventually(() => see.sidewaysScroll(page)).toBe(0);
  expect.soft(await see.spillingCells(page), 'phone').toEqual([]);
  expect.soft(await see.seriousViolations(page, { rules: { [CONTRAST]: { enabled: false } } }), 'phone').toEqual([]);
}

function eachPage(site: Site, more: (page: Page, route: string) => Promise<void>): void {
  let addresses: Map<string, string>;
  let page: Page;
  beforeAll(async () => {
    addresses = await pageAddresses((route) => site.api(route));
    // One browser profile for all, since a new one would fetch and compile every script again.
    page = await site.openLasting();
  });
  test.each(INSIDE)('%s', async (route) => {
    await page.emulateMedia({ colorScheme: 'light' });
    await page.setViewportSize(DESKTOP);
    await site.visit(page, addresses.get(route));
    await more(page, route);
    await expectAccessible(page);
  });
}

describe('without data', () => {
  eachPage(setUpSite(), async (page, route) => {
    // A table without rows explains nothing.
    expect(await page.locator('table:not(:has(td))').count()).toBe(0);
    const welcome = page.getByRole('region', { name: 'No data yet' });
    if (await welcome.count()) expect(await welcome.innerText()).toContain('harnessmeter import PATH');
    else expect(route).toMatch(NEEDS_NO_HISTORY);
  });
});

describe('with a team’s history', () => {
  eachPage(setUpSite({}, 'demo'), async (page, route) => {
    if (route !== '/views/[id]') expect(await page.locator('[data-page]').count(), 'an error').toBe(0);
    if (!route.startsWith('/views')) {
      expect(await page.locator('nav[aria-label=Pages] [aria-current]').count(), 'its place in the header').toBe(1);
    }
    if (WITHOUT_CSV.includes(route)) return;
    const download = page.waitForEvent('download');
    await page
      .getByRole('link', { name: /^Export .* as CSV/ })
      .first()
      .click();
    const csv = await readFile(await (await download).path(), 'utf8');
    if (await page.locator('tbody tr').count()) expect(csv).toMatch(/^\uFEFF?\w+,[\w,.]+\r?\n.+/);
  });
});

describe('on a team server', () => {
  const team = new TeamServer();
  let browser: Browser;
  let admin: Record<string, string>;

  async function check(address: string, who = {}): Promise<void> {
    const page = await browser.newPage({ baseURL: team.url, extraHTTPHeaders: who, viewport: DESKTOP });
    await page.goto(address);
    await see.untilLive(page);
    await expectAccessible(page);
    await page.close();
  }

  beforeAll(async () => {
    await team.serveTeam();
    browser = await launchChromium(team.home);
    onCleanUp(() => browser.close());
  });

  test('the pages for signing in, and the first one inside', async () => {
    expect(PAGE_ROUTES.filter((route) => !INSIDE.includes(route))).toEqual(['/join', '/sign-in']);
    for (const address of [team.link, '/join', '/sign-in']) await check(address);
    admin = await team.firstAdmin();
    await check('/', admin);
  });

  test('the pages that only a team fills', async () => {
    const member = await team.addPerson(admin, 'backend-1', 'member', 'api');
    await team.addKey(member, 'ingest');
    await team.api(admin, 'POST', 'invitations', { email: 'data-1@example.test', role: 'viewer' });
    await team.run('import', fixture('basic'), '--person', 'backend-1');
    for (const address of ['/team', '/settings/account', '/settings/people?edit=backend-1', '/settings/audit']) {
      await check(address, admin);
    }
    await check('/settings/audit', member);
  });

  test('its pages and scripts are sent gzipped, and scripts are kept for good', async () => {
    const page = await team.call({}, 'GET', '/sign-in');
    const script = await team.call({}, 'GET', /\/_next\/static\/[^"]+\.js/.exec(await page.text())[0]);
    expect([page, script].map(({ headers }) => headers.get('content-encoding'))).toEqual(['gzip', 'gzip']);
    expect(script.headers.get('cache-control')).toContain('immutable');
  });
});
