import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { storePull } from '@/lib/billing/store';
import { billLine } from '@/lib/core/billing/lines';
import { groupBy, sumOf } from '@/lib/core/collections';
import { anthropicCost, billingRoutes, clearBill, exportText, openAiCost } from '../../support/billing';
import { testService } from '../../support/service';

const stored = await testService();
const api = billingRoutes(stored.service);
const clear = async () => {
  await clearBill(stored);
};
beforeEach(clear);
const billed = async (search = '') => (await api.bill(search)).totals.billedUsd;

const DAYS = ['2026-11-03', '2026-11-04'];
const one = fc.constantFrom;
const use = fc.record({
  day: one(...DAYS),
  hour: one(0, 9, 23),
  model: one('5', '5-mini'),
  project: one('p1', 'p2'),
  cents: fc.integer({ min: 1, max: 500 }),
});
/** A report of the true usage: cut short or filtered, grouped in some way, exported or pulled. */
const view = fc.record({
  report: one('cost', 'usage', 'claude-code'),
  pulled: fc.boolean(),
  by: fc.subarray(['hour', 'model', 'project']),
  until: one(5, 20, 30, 48),
  only: one({}, {}, { project: 'p1' }, { model: '5' }),
});

async function deliver(provider, uses, { report, pulled, by, until, only }) {
  const start = Date.parse(DAYS[0]);
  const modelOf = ({ model }) => (provider === 'openai' ? `gpt-${model}` : `claude-opus-${model}`);
  const sofar = uses.filter(({ day, hour }) => DAYS.indexOf(day) * 24 + hour < until);
  if (pulled || report === 'claude-code') {
    if (report === 'claude-code' && provider === 'openai') return;
    const lineOf = (each) =>
      billLine({
        model: modelOf(each),
        input: report === 'cost' ? 0 : each.cents,
        nanoUsd: report === 'usage' ? null : each.cents * 1e7,
      });
    const days = new Map(DAYS.map((day) => [day, sofar.filter((each) => each.day === day).map(lineOf)]));
    return storePull(
      stored.database.db,
      { provider, account: 'default', report },
      days,
      start + (until === 48 ? 99 : until) * 3_600_000,
    );
  }
  const kept = sofar.filter((each) => Object.entries(only).every(([name, value]) => each[name] === value));
  const rows = [...groupBy(kept, (each) => ['day', ...by].map((name) => each[name]).join()).values()].map((group) => {
    const [first] = group;
    const at = Date.parse(first.day) + (by.includes('hour') ? first.hour * 3_600_000 : 0);
    const cents = sumOf(group, (each) => each.cents);
    const keys = [at / 1000, by.includes('model') ? modelOf(first) : '', by.includes('project') ? first.project : ''];
    return [...keys, ...(report === 'cost' ? [cents / 100] : [cents, 0, 0, 1])].join();
  });
  const header = {
    'openai cost': 'start_time,line_item,project_id,amount_value',
    'openai usage': 'start_time,model,project_id,input_tokens,input_cached_tokens,output_tokens,num_model_requests',
    'anthropic cost': 'usage_date_utc,model,workspace,cost_usd',
    'anthropic usage':
      'usage_date_utc,model,workspace,usage_input_tokens_no_cache,usage_input_tokens_cache_read,usage_output_tokens,x',
  }[`${provider} ${report}`];
  if (rows.length > 0) await api.upload([header, ...rows].join('\n'), { account: 'default' });
}

test('any mix of reports never exceeds the truth, equals it once one is whole, and ignores order', async () => {
  const views = fc.array(view, { minLength: 2, maxLength: 6 });
  const whole = fc
    .tuple(view, view)
    .map((pair) => pair.map((each, n) => ({ ...each, report: ['cost', 'usage'][n], until: 48, only: {} })));
  await fc.assert(
    fc.asyncProperty(
      one('anthropic', 'openai'),
      fc.array(use, { minLength: 1, maxLength: 12, size: 'max' }),
      views,
      whole,
      async (provider, uses, partial, complete) => {
        const cents = sumOf(uses, (each) => each.cents);
        const after = async (sequence) => {
          for (const each of sequence) await deliver(provider, uses, each);
          const { rows, totals } = await api.bill();
          return { totals, rows: rows.map(({ reasons, ...figures }) => figures) };
        };
        await clear();
        const { totals } = await after(partial);
        expect(totals.inputTokens ?? 0).toBeLessThanOrEqual(cents);
        expect(Math.round((totals.billedUsd - totals.estimatedUsd) * 100)).toBeLessThanOrEqual(cents);

        const forwards = await after(complete);
        expect(forwards.totals).toMatchObject({ billedUsd: cents / 100, estimatedUsd: 0, inputTokens: cents });
        await clear();
        expect((await after([...complete, ...partial.toReversed(), partial[0]])).rows).toEqual(forwards.rows);
      },
    ),
    { numRuns: 40 },
  );
});

test('exports of different projects add up, and a total keeps only what they lack', async () => {
  await api.upload(openAiCost([[DAYS[0], 'gpt-5, input', 'p1', 'org', 2]]));
  await api.upload(openAiCost([[DAYS[0], 'gpt-5, input', 'p2', 'org', 3]]));
  await api.upload(openAiCost([[DAYS[0], '', '', 'org', 6]]));
  expect((await api.bill()).rows.map(({ model, billedUsd }) => [model, billedUsd])).toEqual([
    ['gpt-5', 5],
    [null, 1],
  ]);
});

test('Cursor’s events count once across cuts within a day and a re-saved copy', async () => {
  const [header, ...events] = exportText('cursor').trim().split('\n');
  await api.upload([header, ...events.slice(0, 2)].join('\n'));
  await api.upload([header, ...events.slice(2)].join('\n'));
  const { totals } = await api.bill();
  expect(totals).toMatchObject({ billedUsd: 1.65, includedUsd: 0.04, outputTokens: 3920 });
  const [again] = await api.upload(exportText('cursor').replace(/T(\d\d:\d\d):[\d.]+Z/g, ' $1'));
  expect(again.changedDays).toBe(0);
  expect((await api.bill()).totals).toEqual(totals);
});

test('organisations keep apart, and each export finds its own', async () => {
  await api.upload(openAiCost([[DAYS[0], '', 'p1', 'org-A', 2]]));
  const [other] = await api.upload(openAiCost([[DAYS[0], '', 'p2', 'org-B', 3]]));
  expect([other.account, await billed()]).toEqual(['org-b', 5]);
  const usage = (project) =>
    `start_time,project_id,num_model_requests,input_tokens,input_cached_tokens,output_tokens\n1793664000,${project},1,1,0,1`;
  expect((await api.upload(usage('p2')))[0].account).toBe('org-b');
  await expect(api.upload(usage('p3'))).rejects.toThrow('Name one (--account): "default", "org-b"');
  await expect(api.upload(openAiCost([[DAYS[0], '', '', 'org-A', 2]]), { account: 'copy' })).rejects.toThrow(
    'already the account "default"',
  );
  expect(await billed()).toBe(5);
});

test('an Anthropic export of the same days from other workspaces needs an account named', async () => {
  await api.upload(anthropicCost([[DAYS[0], 'Claude Opus 5', 'Shop', 2]]));
  const stranger = anthropicCost([[DAYS[0], 'Claude Opus 5', 'Lab', 3]]);
  await expect(api.upload(stranger)).rejects.toThrow('give it a new account name');
  await api.upload(stranger, { account: 'Lab' });
  expect(await billed()).toBe(5);
  await api.call('DELETE', 'bill-sources?provider=anthropic&account=lab');
  expect(await billed()).toBe(2);
});

test('an empty account name, as from an unset variable, does not remove the default account', async () => {
  await api.upload(anthropicCost([[DAYS[0], 'Claude Opus 5', 'Shop', 2]]));
  await expect(api.call('DELETE', 'bill-sources?provider=anthropic&account=')).rejects.toThrow('account is not valid');
  expect(await billed()).toBe(2);
});

test('a file with one bad line stores nothing', async () => {
  await expect(api.upload(`${exportText('anthropic-cost')}soon,m,w,k,,,,1`)).rejects.toThrow(
    'x.csv was not imported. Line 7',
  );
  await expect(api.upload('x'.repeat(21 * 2 ** 20))).rejects.toThrow('over 20 MiB');
  expect(await api.call('GET', 'bill-sources')).toEqual({ rows: [], history: null });
});

const twoDays = (first, second) =>
  anthropicCost([first, second].map((usd, n) => [DAYS[n], 'Claude Opus 5', 'Default', usd]));

test('another organisation with the same workspace names is not taken for a copy', async () => {
  await api.upload(twoDays(2, 5));
  await expect(api.upload(twoDays(3, 4))).rejects.toThrow('with other figures throughout');
  expect(await billed()).toBe(7);
  await api.upload(twoDays(3, 4), { account: 'lab' });
  expect(await billed()).toBe(14);
});

test('an export that differs from a stored day says so, and lowers it only as a revision', async () => {
  await api.upload(twoDays(2, 5));
  expect(await api.upload(twoDays(2, 5))).toMatchObject([{ disputedDays: 0 }]);
  expect(await api.upload(twoDays(2, 4))).toMatchObject([{ changedDays: 0, disputedDays: 1 }]);
  expect(await billed()).toBe(7);
  await api.upload(anthropicCost([[DAYS[1], 'Claude Opus 5', 'Default', 4]]), { replace: true });
  expect(await billed()).toBe(6);
});

test('a file large enough to be read off the main thread is stored, or refused with its line', async () => {
  const large = anthropicCost(Array.from({ length: 20_000 }, () => [DAYS[0], 'Claude Opus 5', 'Default', 0.25]));
  await expect(api.upload(`${large}\nsoon,m,w,1`)).rejects.toThrow('x.csv was not imported. Line 20002');
  expect(await api.upload(large)).toMatchObject([{ lines: 20_000, costUsd: 5000 }]);
  expect(await billed()).toBe(5000);
});
