import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withCacheRates } from '@/lib/core/rates';
import { PriceBook } from '@/lib/pricing/price-book';
import { fixture } from '../../support/samples';

const NOTHING = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, webSearches: 0, prompt: 1000 };
const STANDARD = { model: 'claude-opus-5-6', at: Date.UTC(2027, 0, 2), speed: null, tier: null, region: null };
const MILLION = 1_000_000;

function costs(request: object, own = {}) {
  return new PriceBook({ rates: [], discounts: [], ...own }).cost({ ...NOTHING, ...STANDARD, ...request });
}
const usd = (request: object, own = {}) => (costs(request, own).costNanoUsd ?? Number.NaN) / 1e9;

test.each(JSON.parse(fs.readFileSync(fixture('implied-prices.json'), 'utf8')))(
  '$model costs what the client says',
  ({ model, ...expected }) => {
    expect({
      input: usd({ model, input: MILLION }),
      output: usd({ model, output: MILLION }),
      cacheRead: usd({ model, cacheRead: MILLION }),
      cacheWrite: usd({ model, cacheWrite: MILLION }),
      cacheWrite1h: usd({ model, cacheWrite: MILLION, cacheWrite1h: MILLION }),
      usInput: usd({ model, input: MILLION, region: 'us' }),
      fastOutput: usd({ model, output: MILLION, speed: 'fast' }),
      inputAt100001: usd({ model, input: MILLION, prompt: 100_001 }),
    }).toEqual(expected);
  },
);

test('the dearer step starts above its threshold, not at it', () => {
  expect(usd({ model: 'claude-haiku-5-5', output: MILLION, prompt: 100_000 })).toBe(0.5);
});

test('a web search adds a cent, and a batch costs half', () => {
  expect(usd({ webSearches: 3 })).toBe(0.03);
  expect(usd({ input: MILLION, tier: 'batch' })).toBe(2);
  expect(usd({ model: 'claude-opus-5-5', input: MILLION, tier: 'batch' })).toBe(2);
});

test.each([
  ['claude-opus-5-6-20261201', 4],
  ['claude-opus-5-5@20260101', 4],
  ['anthropic/claude-sonnet-4.5', 3],
  ['global.anthropic.claude-opus-5-6-v1:0', 4],
  ['eu.anthropic.claude-opus-5-6-v1:0', 4.4],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
])('%s is priced as its provider prices it', (model, input) => {
  expect(usd({ model, input: MILLION })).toBe(input);
});

test.each(['claude-opus-5-7', 'claude-opus-5-60', 'constructor', ''])('"%s" is unpriced, not guessed', (model) => {
  expect(costs({ model, input: 1 })).toEqual({ costNanoUsd: null, savedNanoUsd: null, listNanoUsd: null });
});

test('off-peak prices follow the time of day', () => {
  const book = new PriceBook({ rates: [], discounts: [] });
  const atHour = (hour) =>
    book.cost({ ...NOTHING, ...STANDARD, model: 'deepseek-chat', input: MILLION, at: Date.UTC(2027, 0, 2, hour) });
  expect([atHour(12).costNanoUsd, atHour(20).costNanoUsd]).toEqual([0.27e9, 0.135e9]);
});

test('the saving is net of the premium on writes', () => {
  expect(costs({ cacheRead: MILLION, cacheWrite: MILLION }).savedNanoUsd).toBe((3.8 - 1) * 1e9);
  expect(costs({ cacheWrite: MILLION, cacheWrite1h: MILLION }).savedNanoUsd).toBe(-4e9);
});

describe("the user's own prices", () => {
  const rate = (model, input, from?) => ({ model, from, ...withCacheRates({ input, output: 0 }) });

  test('the most exact name wins, then the latest start', () => {
    const rates = [
      rate('*', 1),
      rate('claude-*', 2),
      rate('claude-opus-5-6', 3),
      rate('claude-opus-5-6', 4.5, '2027-01-02'),
    ];
    const priced = (request) => usd({ input: MILLION, ...request }, { rates });
    expect([priced({ model: 'homegrown' }), priced({ model: 'claude-haiku-4-5' })]).toEqual([1, 2]);
    expect([priced({ at: STANDARD.at - 1 }), priced({})]).toEqual([3, 4.5]);
  });

  test('one discount applies, on top of any rate, speed and fee', () => {
    const discounts = [
      { model: '*', percent: 50 },
      { model: 'claude-opus-*', percent: 12.5 },
    ];
    expect(usd({ input: MILLION, speed: 'fast', webSearches: 8 }, { discounts })).toBe(7.07);
    expect(usd({ model: 'homegrown', input: MILLION }, { discounts, rates: [rate('homegrown', 3)] })).toBe(1.5);
  });
});
