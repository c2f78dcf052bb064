import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { billingRoutes } from './support/billing';
import { Installation } from './support/installation';
import { testService } from './support/service';

test('a sender that wants its connection closed can still finish a refused upload, and read why', async () => {
  const user = new Installation();
  await user.serve('--no-watch', '--no-open');
  const headers = { authorization: `Bearer ${user.token}` };
  const sending = request(`${user.url}/api/v1/prices`, { method: 'PUT', headers, agent: false });
  const [[reply]] = await Promise.all([once(sending, 'response'), once(sending.end(Buffer.alloc(2 ** 25)), 'finish')]);
  expect([reply.statusCode, await text(reply)]).toEqual([413, expect.stringContaining('over 1 MiB')]);
});

test('reads get their turn while a large bill is stored, and the whole of it arrives', async () => {
  const { service, rows } = await testService();
  const header = 'Date,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens,Cost';
  const lines = Array.from({ length: 9000 }, (_, n) => `2026-11-0${1 + (n % 3)},claude-4-sonnet,${n},1,${n},1,0.5`);
  const api = billingRoutes(service);
  const seen = new Set<number>();
  let done = false;
  const upload = api.upload([header, ...lines].join('\n')).finally(() => {
    done = true;
  });
  while (!done) seen.add((await rows('select day from harnessmeter.bill_days')).length);
  expect(await upload).toMatchObject([{ changedDays: 3, costUsd: 4500 }]);
  expect(seen.has(1) || seen.has(2)).toBe(true);
  expect((await api.bill()).totals.billedUsd).toBe(4500);
});
