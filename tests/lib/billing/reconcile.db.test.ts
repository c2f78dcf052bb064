import { beforeAll, beforeEach, expect, test } from 'vitest';
import { storeDemoBill } from '@/lib/billing/demo-bill';
import { storePull } from '@/lib/billing/store';
import { billLine } from '@/lib/core/billing/lines';
import { sumUsd } from '@/lib/core/billing/sums';
import { writeSession } from '../../browser/transcript';
import { anthropicCost, anthropicUsage, billingRoutes, clearBill, exportText } from '../../support/billing';
import { scratchFolder } from '../../support/scratch';
import { testService } from '../../support/service';

const [DAY, NEXT] = ['2026-11-03', '2026-11-04'];
const HAIKU = 'claude-haiku-4-5';
const stored = await testService();
const api = billingRoutes(stored.service);

// Each request is a million input tokens, which Haiku prices at $1.
beforeAll(async () => {
  const turns = [
    ...[`${DAY}T00:00:00Z`, `${DAY}T23:59:59Z`, `${NEXT}T00:00:00Z`].map((at) => ({ at, model: `${HAIKU}-20251001` })),
    { at: `${DAY}T12:00:00Z`, model: 'global.anthropic.claude-haiku-4-5-20251001-v1:0' },
    { at: '2026-11-10T12:00:00Z', model: 'claude-nameless-9' },
  ];
  await stored.load(await writeSession(scratchFolder(), turns));
});
beforeEach(async () => {
  await clearBill(stored);
});

const cost = (usd, day = DAY, model = 'Claude Haiku 4.5', more = {}) =>
  api.upload(anthropicCost([[day, model, 'w', usd]]), more);
const usage = (millions, { tier = 'standard', day = DAY, model = HAIKU, output = 0 } = {}) =>
  api.upload(anthropicUsage([[day, model, tier, millions * 1e6, 0, output]]));
const pulled = (report, line, at) =>
  storePull(
    stored.database.db,
    { provider: 'anthropic', account: 'default', report },
    new Map([[DAY, [billLine({ model: HAIKU, ...line })]]]),
    Date.parse(at),
  );

test('a day is compared in UTC, and only where there is a bill', async () => {
  const before = await stored.totals();
  await cost(2.005);
  expect(await api.bill('tz=Asia/Tokyo')).toMatchObject({
    rows: [
      {
        day: DAY,
        model: HAIKU,
        billedUsd: 2.005,
        observedUsd: 2,
        gapUsd: 0.005,
        observedRequests: 2,
        inputTokens: null,
        reasons: [],
      },
    ],
    coverage: [{ provider: 'anthropic', days: 1 }],
    // The next day, and the request that Bedrock bills.
    uncoveredUsd: 2,
  });
  expect(await stored.totals()).toEqual(before);
});

test.each([
  [['rates'], () => [cost(1.8), usage(2)]],
  [['unobserved'], () => [cost(3), usage(3)]],
  [['unobserved'], () => [cost(2.05), usage(2, { output: 10_000 })]],
  [['unobserved', 'rates'], () => [cost(3)]],
  [['rates', 'unobserved'], () => [cost(1.5), usage(3)]],
  [['paid-otherwise'], () => [cost(1), usage(1)]],
  [['priority-tier', 'rates'], () => [cost(1), usage(2, { tier: 'priority' })]],
  [
    ['other-api-use', 'unobserved'],
    () => [cost(6), usage(6), pulled('claude-code', { input: 3e6, nanoUsd: 3e9 }, '2026-12-01')],
  ],
  [['day-open', 'paid-otherwise', 'rates'], () => [pulled('cost', { nanoUsd: 1e9 }, `${DAY}T12:00Z`)]],
  [['midnight', 'paid-otherwise', 'rates'], () => [cost(1), cost(2, NEXT)]],
  [['twin-accounts'], () => [cost(2, DAY, HAIKU, { account: 'a' }), cost(2, DAY, HAIKU, { account: 'b' })]],
  [['not-itemised'], () => [cost(2, DAY, '')]],
])('the likely reasons are %j (%#)', async (reasons, store) => {
  await Promise.all(store());
  expect((await api.bill(`from=${DAY}&to=${DAY}&model=${HAIKU}`)).rows).toMatchObject([{ reasons }]);
});

test('tokens without a cost report are priced on their own terms and marked, until one arrives', async () => {
  await api.upload(exportText('anthropic-usage'));
  const estimates = (await api.bill('by=day')).rows.map(({ billedUsd, estimatedUsd }) => [billedUsd, estimatedUsd]);
  // Sonnet: .036 input, .15 and .6 writes, .75 reads, .45 output, .02 searches. Haiku: .00275. Then batch, and long context.
  expect(estimates.filter(([usd]) => usd)).toEqual([2.00875, 1.25, 1.8225].map((usd) => [usd, usd]));
  await api.upload(exportText('anthropic-cost'));
  expect((await api.bill()).totals).toMatchObject({ billedUsd: 1238.38, estimatedUsd: 0 });
});

test('an unknown model is unpriced, not free', async () => {
  await usage(1, { day: '2026-11-10', model: 'claude-nameless-9' });
  expect((await api.bill()).rows).toMatchObject([
    { billedUsd: null, gapUsd: null, unpricedTokens: 1e6, reasons: ['unpriced'] },
  ]);
});

test('groups and causes sum to the totals', async () => {
  for (const name of ['anthropic-cost', 'openai-cost', 'cursor']) await api.upload(exportText(name));
  const { rows, totals, causes } = await api.bill('by=provider');
  expect(rows.map(({ provider, billedUsd }) => [provider, billedUsd])).toEqual([
    ['anthropic', 1238.38],
    ['openai', 1127.112878],
    ['cursor', 1.65],
  ]);
  expect([totals.gapUsd, sumUsd(causes, ({ gapUsd }) => gapUsd)]).toEqual([2364.142878, 2364.142878]);
  await expect(api.bill('person=x')).rejects.toThrow('cannot be filtered by person');
  await expect(api.bill('by=week')).rejects.toThrow('"week" is not a valid by. Choose from day, provider, model.');
});

test('the demo’s bill is a little above the history, for a reason', async () => {
  await storeDemoBill(stored.service, Date.parse('2026-11-08'));
  expect((await api.bill()).totals).toMatchObject({ observedUsd: 3, billedUsd: 3.21, reasons: ['unobserved'] });
});
