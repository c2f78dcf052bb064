import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readUsageRecord } from '@/collectors/genai/usage-record';
import { batchSchema } from '@/lib/core/batch';
import { newDelivery } from '../../support/live';
import { AT, reasonsOf } from './support';

const GOOD = { id: 'r1', model: 'gpt-5.5', usage: { prompt_tokens: 100, completion_tokens: 10 } };

function post(...records) {
  const delivery = newDelivery();
  for (const [day, record] of records.entries()) {
    delivery.take('home-made', 'api', () => readUsageRecord(delivery, record, AT + day * 86_400_000));
  }
  return batchSchema.parse(delivery.toBatch());
}

test.each([
  [
    'Anthropic',
    {
      input_tokens: 5,
      output_tokens: 9,
      cache_read_input_tokens: 70,
      cache_creation_input_tokens: 30,
      cache_creation: { ephemeral_1h_input_tokens: 20 },
      speed: 'fast',
    },
    { input: 5, output: 9, cacheRead: 70, cacheWrite: 30, cacheWrite1h: 20, speed: 'fast' },
  ],
  [
    'Chat Completions',
    {
      prompt_tokens: 100,
      completion_tokens: 9,
      total_tokens: 109,
      prompt_tokens_details: { cached_tokens: 70 },
      completion_tokens_details: { reasoning_tokens: 4 },
    },
    { input: 30, output: 9, cacheRead: 70, reasoning: 4 },
  ],
  [
    'Responses',
    {
      input_tokens: 100,
      output_tokens: 9,
      input_tokens_details: { cached_tokens: 70 },
      output_tokens_details: { reasoning_tokens: 4 },
    },
    { input: 30, output: 9, cacheRead: 70, reasoning: 4 },
  ],
  ['Embeddings', { prompt_tokens: 8, total_tokens: 8 }, { input: 8, output: 0, purpose: 'side' }],
  ['no cache counts', { input_tokens: 8, output_tokens: 1, cache_read_input_tokens: null }, { cacheRead: null }],
])('usage of %s becomes kinds that do not overlap', (_, usage, request) => {
  expect(post({ ...GOOD, usage }).facts.requests).toMatchObject([request]);
});

test('an advisor is counted under its own model', () => {
  const own = { input_tokens: 5, output_tokens: 9 };
  const iterations = [
    { type: 'message', ...own },
    { type: 'advisor_message', model: 'claude-opus-4-6', input_tokens: 50, output_tokens: 7 },
  ];
  const { requests } = post({ ...GOOD, usage: { ...own, iterations } }).facts;
  expect(requests).toMatchObject([{ purpose: 'advisor', model: 'claude-opus-4-6', input: 50 }, { input: 5 }]);
});

test('a whole response works, bare or under `response`, and none of its content is kept', () => {
  const output = [{ type: 'web_search_call', action: { query: 'MARKER' } }, { content: [{ text: 'MARKER' }] }];
  const response = { ...GOOD, created_at: AT / 1000 - 60, service_tier: 'flex', instructions: 'MARKER', output };
  const labels = { session: 'talk', agent: 'planner', project: 'shop' };
  const batch = post({ ...response, ...labels });
  expect(post({ response, ...labels })).toEqual(batch);
  expect(batch.facts).toMatchObject({
    requests: [{ id: 'r1', at: AT - 60_000, tier: 'flex', webSearches: 1, session: 'talk' }],
    sessions: [{ session: 'talk', client: 'home-made', project: 'shop' }],
    threads: [{ thread: batch.facts.requests[0].thread, agent: 'planner' }],
  });
  expect(JSON.stringify(batch)).not.toContain('MARKER');
});

test.each(['2026-12-01T13:00:05+01:00', '2026-12-01 12:00:05.000123Z', AT + 5000, AT / 1000 + 5])('time %s', (time) => {
  expect(post({ ...GOOD, time }).facts.requests).toMatchObject([{ at: AT + 5000 }]);
});

test('a record sent again a day later counts once, on its first day, with its fullest counts', () => {
  const { requests } = post(GOOD, { ...GOOD, usage: { ...GOOD.usage, completion_tokens: 25 } }).facts;
  expect(requests).toMatchObject([{ at: AT, session: 'api-2026-12-01', thread: '', output: 25 }]);
});

test.each([
  [{ usage: undefined }, 'without a usage object'],
  [{ id: undefined }, 'without an id'],
  [{ id: 7 }, 'id is not a string'],
  [{ id: 'x'.repeat(257) }, 'id is over 256 characters'],
  [{ model: '' }, 'without a model'],
  [{ agent: {} }, 'agent is not a string'],
  [{ time: '2026-12-01T12:00:00' }, 'with a zone'],
  [{ time: 5 }, 'from 2020 to 2059'],
  [{ usage: { inputTokens: 5 } }, 'neither input_tokens nor prompt_tokens'],
  [{ usage: { input_tokens: 5 } }, 'without output_tokens'],
  [{ usage: { prompt_tokens: 5 } }, 'without completion_tokens'],
  [{ usage: { input_tokens: '5', output_tokens: 1 } }, 'usage.input_tokens that is'],
  [{ usage: { ...GOOD.usage, prompt_tokens_details: { cached_tokens: -1 } } }, 'prompt_tokens_details.cached_tokens'],
  [{ usage: { ...GOOD.usage, prompt_tokens_details: { cached_tokens: 101 } } }, 'more cached tokens than input'],
  [{ usage: { input_tokens: 0, output_tokens: 0 } }, 'all zero'],
])('%j is refused by name, and adds nothing', (mistake, reason) => {
  const batch = post({ ...GOOD, ...mistake });
  expect(reasonsOf(batch)).toEqual([expect.stringContaining(reason)]);
  expect(Object.values(batch.facts).flat()).toEqual([]);
});

test('whatever a record holds, its facts are valid and its reason is named', () => {
  const value = fc.oneof(fc.jsonValue(), fc.nat(1e8), fc.constantFrom('\0\ud800', 'x'.repeat(256)));
  const some = (...keys) => fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 });
  const fields = some(
    'id',
    'model',
    'time',
    'created',
    'session',
    'agent',
    'project',
    'response',
    'output',
    'service_tier',
  );
  const counts = some(
    'input_tokens',
    'prompt_tokens',
    'completion_tokens',
    'total_tokens',
    'cache_creation_input_tokens',
    'iterations',
    'speed',
  );
  const property = fc.property(fields, counts, (record, usage) => {
    const batch = post({ ...GOOD, ...record, usage: { input_tokens: 5, output_tokens: 1, ...usage } });
    expect(reasonsOf(batch)).not.toContain('a record of an unexpected shape');
  });
  fc.assert(property, { numRuns: 2000 });
});

test('a local server’s reused id is two requests if the usage differs, and one if sent again', () => {
  const first = { ...GOOD, id: 'chatcmpl-7' };
  const second = { ...first, usage: { prompt_tokens: 100, completion_tokens: 50 } };
  expect(post(first, second, first).facts.requests.map(({ output }) => output)).toEqual([10, 50]);
});
