import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterEach, beforeAll, expect } from 'vitest';
import { Installation } from '../support/installation';
import { onCleanUp } from '../support/scratch';
import { launchChromium } from './chromium';
import { untilLive } from './inspect';

const PATIENCE_MS = 20_000;

/** A served installation and a browser to look at it with. */
export class Site {
  private readonly installation: Installation;
  private browser?: Browser;
  private opened: Page[] = [];
  private problems: string[] = [];
  readonly scratch: string;

  constructor(env: Record<string, string> = {}) {
    this.installation = new Installation(env);
    this.scratch = this.installation.home;
  }

  async start(command: 'serve' | 'demo' = 'serve'): Promise<void> {
    await (command === 'demo' ? this.installation.listen('demo') : this.installation.serve('--no-watch'));
    this.browser = await launchChromium(this.scratch);
    onCleanUp(() => this.browser?.close());
  }

  async import(paths: string[]): Promise<void> {
    await this.installation.run('import', ...paths);
  }

  api<Answer>(route: string): Promise<Answer> {
    return this.installation.get(route);
  }

  /** A new browser profile, for this test only. */
  async open(path: string, options: BrowserContextOptions = {}): Promise<Page> {
    const page = await this.openLasting(options);
    this.opened.push(page);
    await this.visit(page, path);
    return page;
  }

  /** A new browser profile, signed in by the printed link. */
  async openLasting(options: BrowserContextOptions = {}): Promise<Page> {
    if (!this.browser) throw new Error('The site has not started.');
    const page = await this.browser.newPage({ baseURL: this.installation.url, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('console', (message) => message.type() === 'error' && this.problems.push(message.text()));
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('response', (reply) => reply.status() >= 400 && this.problems.push(`${reply.status()} ${reply.url()}`));
    page.on('requestfailed', (request) => {
      const reason = request.failure()?.errorText;
      // Leaving a page abandons its requests.
      if (reason !== 'net::ERR_ABORTED') this.problems.push(`${reason} ${request.url()}`);
    });
    await page.request.get(this.installation.link, { maxRedirects: 0 });
    return page;
  }

  async visit(page: Page, path: string): Promise<void> {
    await page.goto(this.installation.url + path);
    await untilLive(page);
  }

  /** Console errors and failed requests since the last call. */
  takeProblems(): string[] {
    return this.problems.splice(0);
  }

  async closePages(): Promise<void> {
    for (const page of this.opened.splice(0)) await page.context().close();
  }
}

/** One site for a test file. A console error or a failed request fails the test it happens in. */
export function setUpSite(env?: Record<string, string>, command?: 'demo'): Site {
  const site = new Site(env);
  beforeAll(() => site.start(command));
  afterEach(async () => {
    await site.closePages();
    expect(site.takeProblems()).toEqual([]);
  });
  return site;
}

/** For what a page shows after a move or a live update. */
export function eventually<Value>(read: () => Value | Promise<Value>): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read as () => Value, { timeout: PATIENCE_MS });
}
