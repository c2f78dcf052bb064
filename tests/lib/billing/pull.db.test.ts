import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startService } from '@/lib/service/service';
import { anthropicCost, billingRoutes, clearBill } from '../../support/billing';
import { daysAgo, ProviderMock } from '../../support/provider-mock';
import { testService } from '../../support/service';

const KEY = 'sk-ant-admin01-one';
const MODEL = 'claude-haiku-4-5-20251001';
const mock = await new ProviderMock().start();
const stored = await testService();
const api = billingRoutes(stored.service);

beforeEach(async () => {
  for (const name of Object.keys(process.env)) if (name.startsWith('HARNESSMETER_')) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(mock.env)) vi.stubEnv(name, value);
  await clearBill(stored);
  const use = {
    organisation: 'ant-one',
    model: MODEL,
    input: 1000,
    read: 8000,
    written: 600,
    written1h: 400,
    output: 50,
  };
  Object.assign(mock, { requests: [], interfere: () => undefined });
  mock.ledger = [
    { ...use, day: daysAgo(80), cents: '123.45' },
    {
      ...use,
      day: daysAgo(5),
      cents: '200.0000001',
      claudeCode: [
        { input: 700, cents: 150 },
        { input: 9, cents: 40, customer: 'subscription' },
      ],
    },
    { organisation: 'ant-one', day: daysAgo(5), fee: 'web_search', cents: '1' },
    { ...use, organisation: 'ant-two', day: daysAgo(5), cents: '700' },
    { organisation: 'org-one', day: daysAgo(60), model: 'gpt-5-2025-08-07', input: 100, read: 300, dollars: 0.1 },
    {
      organisation: 'org-one',
      day: daysAgo(0),
      model: 'gpt-5-2025-08-07',
      input: 100,
      dollars: '0.2000000000000000000000000000',
    },
  ];
});
afterEach(() => vi.unstubAllEnvs());

const addKey = (key = KEY, more = {}) => api.call('PUT', 'bill-keys', { provider: 'anthropic', key, ...more });
const pull = async (body = { from: daysAgo(6) }) => (await api.call('POST', 'bill-pulls', body)).rows;
const totals = async (search = '') => (await api.bill(search)).totals;
const calls = (path) => mock.requests.filter(({ url }) => url.pathname.endsWith(path));

test('Anthropic’s three reports arrive in pages and in cents, and count once', async () => {
  await addKey();
  expect(await pull({})).toMatchObject([{ organisation: 'ant-one', key: 'settings', error: null }]);
  expect(calls('cost_report')).toHaveLength(3);
  expect(await totals()).toMatchObject({
    ...{ billedUsd: 3.244500001, estimatedUsd: 0, claudeCodeUsd: 1.5, includedUsd: 0.4 },
    ...{ inputTokens: 2000, cacheReadTokens: 16_000, cacheWriteTokens: 2000, outputTokens: 100, cacheHitRate: 0.8 },
  });
  expect(JSON.stringify(await stored.rows('select * from harnessmeter.bill_days'))).not.toContain('example.com');
  expect((await stored.totals()).costUsd).toBe(0);
});

test('the Claude Code report is paged too', async () => {
  mock.ledger[1].claudeCode = Array.from({ length: 1500 }, () => ({ input: 1, cents: 0.1 }));
  await addKey();
  await pull();
  expect((await totals()).claudeCodeUsd).toBe(1.5);
});

test('OpenAI’s reports are in dollars, and their input includes the cache', async () => {
  vi.stubEnv('HARNESSMETER_OPENAI_ADMIN_KEY_LAB', 'sk-admin-one');
  expect(await pull({})).toMatchObject([{ provider: 'openai', account: 'lab', key: 'environment', error: null }]);
  expect(await totals()).toMatchObject({ billedUsd: 0.3, inputTokens: 200, cacheReadTokens: 300 });
});

test('a late revision replaces the day, downwards too, and outranks an export', async () => {
  await addKey();
  await pull();
  mock.ledger.splice(1, 2, { ...mock.ledger[1], cents: '50' });
  await pull();
  await api.upload(anthropicCost([[daysAgo(5), 'Claude Haiku 4.5', 'Default', 2]]));
  expect((await api.bill()).rows).toMatchObject([{ model: 'claude-haiku-4-5', billedUsd: 0.5 }]);
});

test('a rate limit is waited out for as long as it asks', async () => {
  await addKey();
  mock.interfere = (url) =>
    url.pathname.endsWith('cost_report') && calls('cost_report').length === 1
      ? { status: 429, headers: { 'retry-after': '1' } }
      : undefined;
  expect((await pull())[0].error).toBeNull();
  const [first, second] = calls('cost_report');
  expect(second.at - first.at).toBeGreaterThanOrEqual(990);
});

const NOW = { 'retry-after': '0' };
test.each([
  [{ status: 500, headers: NOW, body: { error: { message: `no good: ${KEY}` } } }, 'answered 500 (no good: …)'],
  [{ status: 429, headers: { 'retry-after': '3600' } }, 'is limiting requests'],
  [{ status: 302, headers: { location: '/elsewhere' } }, 'answered 302'],
  [{ body: { data: [{ starting_at: 'soon', results: [] }], has_more: false } }, 'data.0.starting_at'],
  [{ body: { data: [], has_more: true, next_page: 'page_31' } }, 'do not come to an end'],
  [{ body: ' '.repeat(2 ** 25) }, 'over 32 MiB'],
  ['drop', 'could not be reached'],
])('failure %# half-way names its cause, and keeps what was stored', async (failure, cause) => {
  await addKey();
  await pull({ from: daysAgo(6) });
  const before = await totals();
  mock.ledger.unshift({ ...mock.ledger[1], day: daysAgo(32), claudeCode: [] });
  mock.ledger[2].cents = '1';
  mock.interfere = (url) =>
    url.pathname.endsWith('cost_report') && url.searchParams.has('page') ? failure : undefined;
  const [{ error }] = await pull({ from: daysAgo(33) });
  expect(error).toMatch(/^The cost report failed: /);
  expect(error).toContain(cause);
  expect(calls('/elsewhere')).toEqual([]);
  expect(await totals(`from=${daysAgo(6)}`)).toEqual(before);
  // The usage report did arrive, so the day that has no cost yet is an estimate.
  const fresh = await totals(`to=${daysAgo(30)}`);
  expect([fresh.inputTokens, fresh.estimatedUsd]).toEqual([1000, fresh.billedUsd]);

  mock.interfere = () => undefined;
  expect((await pull())[0].error).toBeNull();
});

test('a wrong key is refused, not stored and not repeated', async () => {
  const refusal = await addKey('sk-ant-api03-secret').catch((error) => error.message);
  expect(refusal).toContain('Anthropic refused the key (401): it is wrong, revoked or not an admin key');
  await expect(addKey('sk-ant\nsecret')).rejects.toThrow(
    /^The key has a space or an unusual character. Copy it again.$/,
  );
  await expect(pull()).rejects.toThrow('There is no admin key');
  vi.stubEnv('HARNESSMETER_OPENAI_ADMIN_KEY', 'sk-secret');
  const sources = [await addKey(), await pull()];
  expect(sources[1].map(({ error }) => error)).toEqual([null, expect.stringContaining('OpenAI refused the key')]);
  expect(JSON.stringify([refusal, sources])).not.toMatch(/secret|admin01/);
});

test('two organisations add up, and one cannot be added twice or over another', async () => {
  await addKey();
  await expect(addKey('sk-ant-admin01-one-again', { account: 'copy' })).rejects.toThrow(
    'already the account "default"',
  );
  await expect(addKey('sk-ant-admin01-two')).rejects.toThrow('Give it another account name');
  await addKey('sk-ant-admin01-two', { account: 'two' });
  await pull();
  await api.call('DELETE', 'bill-keys?provider=anthropic');
  expect([(await pull()).length, (await totals()).billedUsd]).toEqual([1, 9.010000001]);
});

test('a request cannot choose where the key goes', async () => {
  await expect(addKey(KEY, { baseUrl: mock.env.HARNESSMETER_ANTHROPIC_BASE_URL })).rejects.toThrow('Unrecognized key');
  expect(mock.requests).toEqual([]);
});

test('the schedule calls nobody without our own key, then pulls once an hour', async () => {
  async function serveOnce() {
    const stop = new AbortController();
    const running = stored.service.runJobs({ signal: stop.signal, url: '', log: () => {} });
    await new Promise((resolve) => setTimeout(resolve, 200));
    return () => {
      stop.abort();
      return running;
    };
  }
  const pulledAt = async () => (await api.call('GET', 'bill-sources')).rows[0]?.pulledAt;
  vi.stubEnv('OPENAI_ADMIN_KEY', 'sk-admin-one');
  await (await serveOnce())();
  expect(mock.requests).toEqual([]);

  vi.stubEnv('HARNESSMETER_OPENAI_ADMIN_KEY', 'sk-admin-one');
  for (const expected of [1, 2, 3]) {
    const stops = await Promise.all([serveOnce(), serveOnce()]);
    await vi.waitUntil(async () => Date.parse(await pulledAt()) > Date.now() - 60_000, { timeout: 30_000 });
    await Promise.all(stops.map((stop) => stop()));
    expect(calls('costs')).toHaveLength(expected);
    // A day passes. The second time, the try was also made by a clock that was far ahead.
    await stored.rows(
      `update harnessmeter.bill_accounts set tried_at = tried_at + ${expected === 1 ? -86400000 : 1e11}, pulled_at = pulled_at - 86400000`,
    );
  }
  const starts = calls('costs').map(({ url }) => Number(url.searchParams.get('start_time')) * 1000);
  expect(starts).toEqual([daysAgo(90), daysAgo(41), daysAgo(41)].map(Date.parse));
});

test('the demo ignores the environment’s keys, and takes none', async () => {
  vi.stubEnv('HARNESSMETER_OPENAI_ADMIN_KEY', 'sk-admin-one');
  const demo = await startService(stored.database, { path: '', machine: 'demo' }, () => ({
    demo: true,
    following: [],
    importing: null,
  }));
  await expect(demo.pullBill({})).rejects.toThrow('There is no admin key');
  await expect(demo.setBillKey('anthropic', 'default', KEY)).rejects.toThrow('The demo calls no provider');
  expect(mock.requests).toEqual([]);
});
