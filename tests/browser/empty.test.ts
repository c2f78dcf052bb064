import { expect, test } from 'vitest';
import type { Status } from '@/lib/core/answers';
import * as see from './inspect';
import { eventually, setUpSite } from './site';
import { writeSession } from './transcript';

const site = setUpSite();

test('a scanned harness can be reached before there is any history', async () => {
  const page = await site.open('/components');
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Checks' }).click();
  await page.getByText('No harness has been scanned yet').waitFor();
});

test('the header shows an import’s progress, and says when the server is gone', async () => {
  const page = await site.open('/');
  const importing = { doneFiles: 1, totalFiles: 4, doneBytes: 250, totalBytes: 1000 };
  const json = { ...(await site.api<Status>('status')), importing };
  await page.route('**/api/v1/status', (route) => route.fulfill({ json }));
  await eventually(() => page.getByRole('progressbar').evaluate((bar: HTMLProgressElement) => bar.position)).toBe(0.25);

  await page.route('**/api/v1/status', (route) => route.fulfill({ status: 503 }));
  await page.getByText('The server is not answering').waitFor();
  await page.unrouteAll();
  await page.getByText('The server is not answering').waitFor({ state: 'detached' });
  expect(site.takeProblems().filter((problem) => !problem.includes('503'))).toEqual([]);
});

test('an open page shows each import without a reload', async () => {
  const page = await site.open('/');
  await page.getByText('No data yet').waitFor();
  let reloads = 0;
  page.on('load', () => reloads++);
  for (const requests of [1, 2]) {
    await site.import([await writeSession(site.scratch, [{ at: '2025-11-03T10:00:00Z' }])]);
    await eventually(() => see.statNumber(page, 'Requests')).toBe(requests);
  }
  expect(reloads).toBe(0);
  // The last 30 days hold nothing.
  await page.getByRole('button', { name: 'Period: All time' }).waitFor();
});
