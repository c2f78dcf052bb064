import { afterEach, expect, test, vi } from 'vitest';
import { addChannel } from '@/lib/delivery/channels';
import { Courier } from '@/lib/delivery/courier';
import { enqueue } from '@/lib/delivery/enqueue';
import { TargetGuard } from '@/lib/delivery/guard';
import { pruneLog } from '@/lib/delivery/log';
import { httpReceiver, SIGNING_KEY } from '@/tests/support/receivers';
import { testService } from '@/tests/support/service';
import { BASE, notice } from './support';

const { service, empty, database } = await testService();
const { db } = database;
afterEach(async () => {
  vi.useRealTimers();
  await empty();
});

const runtime = { signal: new AbortController().signal, url: BASE, log: (line) => expect.fail(line) };
const courierOf = (server: string) => new Courier(db, server, new TargetGuard({ mode: 'local' }));
async function deliver(courier = courierOf('a')) {
  await courier.dispatch(runtime, () => {});
  await courier.idle();
}
const later = (ms: number) => vi.setSystemTime(Date.now() + ms);
const log = async () => (await service.deliveries({})).rows;
const keysAt = ({ posts }) => posts.map(({ json }) => json.data.key);
async function connected(more = {}) {
  const receiver = await httpReceiver();
  return Object.assign(receiver, { id: (await service.addChannel({ ...receiver.channel, ...more })).id });
}

test('a notice is queued once, for the channels that want it, and only if its transaction commits', async () => {
  const all = await connected({ wants: { resolved: true } });
  const urgent = await connected({ wants: { alerts: 'critical', review: false } });
  const budgets = await connected({ wants: { kinds: ['budget'] } });
  const paused = await connected({ enabled: false });
  await db.transaction((tx) => enqueue(tx, notice('undone')).then(() => tx.rollback())).catch(() => {});
  const critical = { severity: 'critical', kind: 'budget' };
  const sent = [notice('a'), notice('a'), notice('b', critical), notice('c', { ...critical, resolved: true })];
  for (const each of [...sent, notice('d', { topic: 'review' })]) await enqueue(db, each);
  await deliver();
  expect([all, urgent, budgets, paused].map(keysAt)).toEqual([['a', 'b', 'c', 'd'], ['b'], ['b', 'd'], []]);
});

test('a wait that began while the clock was years ahead ends when it is put right', async () => {
  const receiver = await connected();
  receiver.answer = (response) =>
    response.writeHead(receiver.posts.length === 1 ? 429 : 200, { 'retry-after': 60 }).end();
  later(1e11);
  await enqueue(db, notice('first'));
  await deliver();
  later(-1e11);
  await deliver();
  expect(await log()).toMatchObject([{ state: 'sent', attempts: 2 }]);
});

test('a receiver that is down for ten attempts gets the message afterwards, once, before newer ones', async () => {
  const receiver = await connected();
  receiver.answer = (response) => response.writeHead(receiver.posts.length <= 10 ? 503 : 200).end();
  await enqueue(db, notice('first'));
  const waits = [];
  for (let attempt = 1; attempt <= 10; attempt += 1) {
    later(waits.at(-1) ?? 0);
    await deliver();
    await deliver();
    const [row] = await log();
    expect(row).toMatchObject({ state: 'pending', attempts: attempt, problem: expect.stringContaining('503') });
    waits.push(Date.parse(row.nextAt) - Date.now());
  }
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));

  await enqueue(db, notice('second'));
  await deliver();
  later(3_600_000);
  await deliver();
  expect(keysAt(receiver).slice(10)).toEqual(['first', 'second']);
  expect(new Set(receiver.posts.slice(0, 11).map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect((await log())[1]).toMatchObject({ state: 'sent', attempts: 11, problem: null });
});

test('a message that always fails blocks no other, is given up after three days, and can be sent again', async () => {
  const receiver = await connected();
  receiver.answer = (response, { json }) => response.writeHead(json.data.key === 'bad' ? 500 : 200).end();
  for (const key of ['bad', 'good']) await enqueue(db, notice(key));
  await deliver();
  later(3 * 86_400_000 + 1000);
  await deliver();
  const [good, bad] = await log();
  expect([good.state, bad.state]).toEqual(['sent', 'failed']);

  receiver.answer = (response) => response.end();
  await service.retryDelivery(bad.id);
  await expect(service.retryDelivery(good.id)).rejects.toThrow('sent already');
  await deliver();
  expect((await service.deliveries({ state: 'sent' })).total).toBe(2);
  later(90 * 86_400_000);
  await pruneLog(db);
  expect(await log()).toEqual([]);
});

test('a rate limit pauses the whole channel for as long as it asks', async () => {
  const receiver = await connected();
  receiver.answer = (response) =>
    response.writeHead(receiver.posts.length > 1 ? 200 : 429, { 'retry-after': 60 }).end();
  for (const key of ['a', 'b']) await enqueue(db, notice(key));
  await deliver();
  later(50_000);
  await deliver();
  expect(keysAt(receiver)).toEqual(['a']);
  later(10_000);
  await deliver();
  expect(keysAt(receiver)).toEqual(['a', 'a', 'b']);
});

test('a channel that hangs holds up no other, and another server takes over once its hold runs out', async () => {
  const [slow, quick] = [await connected(), await connected()];
  const hanging = [];
  slow.answer = (response) => (slow.posts.length === 1 ? hanging.push(response) : response.end());
  const stuck = courierOf('a');
  for (const key of ['a', 'b']) {
    await enqueue(db, notice(key));
    await vi.waitUntil(() => stuck.dispatch(runtime, () => {}).then(() => keysAt(quick).includes(key)), 10_000);
  }
  await slow.received(1);
  await deliver(courierOf('b'));
  expect(keysAt(slow)).toEqual(['a']);

  later(31_000);
  await deliver(courierOf('b'));
  hanging[0].writeHead(500).end();
  await stuck.idle();
  expect(keysAt(slow)).toEqual(['a', 'a', 'b']);
  expect((await service.deliveries({ state: 'sent' })).total).toBe(4);
});

test('servers that share the outbox send each message once, in order', async () => {
  const receivers = [await connected(), await connected()];
  const keys = Array.from({ length: 15 }, (_, index) => `${index}`);
  for (const key of keys) await Promise.all([enqueue(db, notice(key)), enqueue(db, notice(key))]);
  await Promise.all(['a', 'b', 'c'].map((server) => deliver(courierOf(server))));
  expect(receivers.map(keysAt)).toEqual([keys, keys]);
});

test('secrets are never read back, and a kept one never follows a changed destination', async () => {
  const mail = { type: 'email', host: 'mail.test', user: 'me', from: 'a@example.com', to: ['b@example.com'] };
  const url = 'https://s3cret.hooks.test/s3cret?s3cret';
  const answers = [
    await service.addChannel({ name: 'Mail', target: { ...mail, password: 's3cret' } }),
    await service.addChannel({ name: 'Hook', target: { type: 'webhook', url, secret: SIGNING_KEY } }),
  ];
  const [mailId, hookId] = answers.map(({ id }) => id);
  for (const moved of [{ host: 'other.test' }, { port: 25 }, { security: 'tls' }, { user: 'you' }]) {
    await expect(service.changeChannel(mailId, { target: { ...mail, ...moved } })).rejects.toThrow('password again');
  }
  const moveHook = (to) => service.changeChannel(hookId, { target: { type: 'webhook', url: to } });
  for (const to of ['https://other.test/', url.replace('https', 'http')])
    await expect(moveHook(to)).rejects.toThrow('key again');
  await expect(service.changeChannel(hookId, { target: { type: 'slack' } })).rejects.toThrow('keeps its type');

  answers.push(
    await moveHook(`${url}2`),
    await service.changeChannel(mailId, { target: { ...mail, to: ['c@example.com'] } }),
  );
  expect(JSON.stringify([answers, await service.channels()])).not.toMatch(/s3cret|whsec/);
  const stored = JSON.stringify(await db.execute('select target from harnessmeter.channels'));
  for (const kept of [SIGNING_KEY, '"password":"s3cret"', `${url}2`]) expect(stored).toContain(kept);
});

test.each([
  [{ type: 'slack' }, 'Enter the webhook URL'],
  [{ type: 'slack', url: 'hooks.test/s3cret' }, 'whole URL'],
  [{ type: 'slack', url: 'file:///s3cret' }, 'whole URL'],
  [{ type: 'webhook', url: 'https://a.test', secret: 's3cret' }, 'whsec_'],
  [{ type: 'pager' }, 'target.type'],
  [{ type: 'email', host: 'smtp://a.test', from: 'a@a.test', to: ['a@a.test'] }, 'without a scheme'],
  [{ type: 'email', host: 'a.test', from: 'a@a.test', to: ['a@a.test\r\nBcc: b@a.test'] }, 'target.to.0'],
  [
    {
      type: 'email',
      host: 'a.test',
      from: 'a@a.test',
      to: ['a@a.test'],
      security: 'none',
      user: 'a',
      password: 's3cret',
    },
    'unencrypted',
  ],
])('%j is refused with its cause', async (target, cause) => {
  const { message } = await service.addChannel({ name: 'Bad', target }).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('s3cret');
});

test('team mode refuses to save a loopback target', async () => {
  const { channel } = await httpReceiver();
  await expect(addChannel(db, new TargetGuard({ mode: 'team' }), channel)).rejects.toThrow(
    'HARNESSMETER_ALLOW_TARGETS',
  );
  expect((await service.channels()).total).toBe(0);
});
