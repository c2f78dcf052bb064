// Addresses in the tables are only judged. Every connection goes to a loopback server of the test's own.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { Client } from '@/lib/billing/pull/client';
import { TargetGuard } from '@/lib/delivery/guard';
import { send } from '@/lib/delivery/senders/send';
import { proxyFor } from '@/lib/outbound/proxy-settings';
import { KEY, Laptop, startWiretap } from '@/tests/support/laptop';
import { startProxy, tlsFront } from '@/tests/support/proxy';
import { httpReceiver } from '@/tests/support/receivers';
import { message, sendTo } from '../delivery/support';

const [proxy, receiver] = [await startProxy(), await httpReceiver()];
const chat = (host = 'chat.test') => ({ type: 'slack', url: `http://${host}:${receiver.port}/hook` });
const guard = (mode: string, allow = '', address = '127.0.0.1') =>
  new TargetGuard({ mode, allow }, async () => [{ address, family: 4 }]);

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, proxy.url.replace('//', '//me:p%40ss@'));
  Object.assign(proxy, { asked: [], logins: [], refuse: null });
  receiver.posts.length = 0;
});
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['', 'a.test 192.0.2.1', 'localhost app.localhost 127.0.0.9 [::1] [::ffff:127.0.0.1] 2130706433'],
  ['*', '', 'a.test 192.0.2.1'],
  ['Corp.test, .b.test *.c.test', 'notcorp.test corp.test.other', 'corp.test a.corp.test. a.b.test a.c.test'],
  ['a.test:8443,b.test:443', 'a.test b.test:8443', 'a.test:8443 b.test'],
  ['10.0.0.0/8,192.0.2.1,fd00::/8,[2001:db8::1]:443', '192.0.2.2', '10.1.1.1 192.0.2.1 [fd00::1] [2001:db8::1]'],
  ['10.0.0.0/99,10.0.0.0/,.,1', '10.0.0.1 a.test', ''],
])('with NO_PROXY=%s, %j go to the proxy and %j do not', (NO_PROXY, proxied, direct) => {
  const hosts = `${proxied} ${direct}`.split(' ').filter(Boolean);
  const env = { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY };
  expect(hosts.filter((host) => proxyFor(new URL(`https://${host}`), env)).join(' ')).toBe(proxied);
});

test('each scheme has its variable, lower case comes first, and a bad one is named but not quoted', () => {
  const env = { https_proxy: 'http://lower.test', HTTPS_PROXY: 'http://upper.test' };
  expect(proxyFor(new URL('https://a.test'), env).url.host).toBe('lower.test');
  expect(proxyFor(new URL('http://a.test'), env)).toBeNull();
  const socks = () => proxyFor(new URL('https://a.test'), { HTTPS_PROXY: 'socks5://me:s3cret@a.test' });
  expect(socks).toThrow(/^HTTPS_PROXY is not an HTTP proxy(?!.*s3cret)/);
});

test('a webhook goes through the proxy, which alone gets its login', async () => {
  expect(await sendTo(chat(), guard('local'))).toEqual({});
  expect([proxy.asked, proxy.logins]).toEqual([[`chat.test:${receiver.port}`], [`Basic ${btoa('me:p@ss')}`]]);
  expect(receiver.posts.map(({ path, headers }) => [path, headers['proxy-authorization']])).toEqual([
    ['/hook', undefined],
  ]);
});

test('loopback and what NO_PROXY names go direct', async () => {
  expect(await sendTo(chat('127.0.0.1'), guard('local'))).toEqual({});
  expect(await sendTo(chat(), guard('team', '127.0.0.0/8'))).toEqual({});
  vi.stubEnv('NO_PROXY', 'chat.test');
  expect(await sendTo(chat(), guard('local'))).toEqual({});
  expect([proxy.asked, receiver.posts.length]).toEqual([[], 3]);
});

test('team mode refuses the same targets, and leaves only trusted names for the proxy to look up', async () => {
  expect((await sendTo(chat(), guard('team'))).failure.message).toContain('loopback address');
  expect([proxy.asked, receiver.posts]).toEqual([[], []]);

  const judging = guard('team', 'relay.test', '11.0.0.1');
  const hosts = ['chat.test', 'relay.test', 'hooks.slack.com', 'hooks.slack.com.test'];
  const pinned = await Promise.all(hosts.map((host) => judging.pinForProxy(host, 'It')));
  expect(pinned).toEqual(['11.0.0.1', 'relay.test', 'hooks.slack.com', '11.0.0.1']);
  await expect(guard('team', '', '10.0.0.1').pinForProxy('chat.test', 'It')).rejects.toThrow('private address');
  const blind = new TargetGuard({ mode: 'team' }, () => Promise.reject(new Error()));
  await expect(blind.pinForProxy('chat.test', 'It')).rejects.toThrow('cannot be checked');
});

test('the proxy is asked for what the guard chose, while the request and TLS name the target', async () => {
  const pinning = Object.assign(guard('local'), { pinForProxy: async () => 'checked.test' });
  const front = await tlsFront('chat.test', receiver.port);
  expect(await sendTo(chat(), pinning)).toEqual({});
  expect((await sendTo({ type: 'slack', url: `https://${front.host}/` }, pinning)).failure.message).toContain(
    'not trusted',
  );
  expect(proxy.asked).toEqual([`checked.test:${receiver.port}`, front.host.replace('chat', 'checked')]);
  expect([receiver.posts.map(({ headers }) => headers.host), front.greeted]).toEqual([
    [`chat.test:${receiver.port}`],
    ['chat.test'],
  ]);
});

test.each([
  ['HTTP/1.1 407 No\r\n\r\n', /HTTP_PROXY answered 407: it wants a login/],
  ['HTTP/1.1 403 No\r\n\r\n', /HTTP_PROXY answered 403/],
  ['', /HTTP_PROXY did not answer/],
])('a proxy that answers %j is named, and asked once', async (answer, problem) => {
  proxy.refuse = (socket) => socket.end(answer);
  const { failure } = await sendTo(chat(), guard('local'));
  expect([failure.message, failure.outlook, proxy.asked.length]).toEqual([expect.stringMatching(problem), {}, 1]);
});

test('a proxy that never answers is hung up on when the attempt ends', async () => {
  const stop = new AbortController();
  const hungUp = new Promise((resolve) => {
    proxy.refuse = (socket) => stop.abort(socket.resume().on('end', resolve));
  });
  expect((await send(chat(), message(), guard('local'), stop.signal)).failure).toBeDefined();
  await hungUp;
});

test('a billing pull goes through the proxy', async () => {
  const env = { HTTP_PROXY: proxy.url, HARNESSMETER_OPENAI_BASE_URL: `http://bills.test:${receiver.port}` };
  const key = { provider: 'openai', secret: 'key' };
  const client = new Client({ headers: () => ({}) }, key, env, new AbortController().signal);
  receiver.answer = (response) => response.end('7');
  expect(await client.get('/costs', {}, z.number())).toBe(7);
  expect(proxy.asked).toEqual([`bills.test:${receiver.port}`]);
});

test('a collector uploads through the proxy, which sees only TLS', async () => {
  const tap = await startWiretap();
  const { host, authority } = await tlsFront('meter.test', Number(new URL(tap.url).port));
  const laptop = new Laptop({ HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: authority });
  laptop.record('s1', laptop.repository('shop'), ['req_1']);
  await laptop.run('connect', '--server', `https://${host}`, '--key', KEY, '--no-start', '--all');
  await laptop.run('collect', '--once');
  expect([tap.requests(), new Set(proxy.asked)]).toEqual([['req_1'], new Set([host])]);
  proxy.refuse = (socket) => socket.end('HTTP/1.1 403 No\r\n\r\n');
  expect((await laptop.attempt('collect', '--once')).stderr).toContain('the proxy in HTTPS_PROXY answered 403');
});
