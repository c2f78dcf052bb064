import assert from 'node:assert';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { readExport } from '@/collectors/billing/read-export';
import { decodeText } from '@/lib/core/billing/decode-text';
import type { Random } from '@/lib/demo/random';
import type { Api } from '../api';
import { mutate } from '../mutate';
import { fixtures, type Target, unlessRefused } from '../target';

const csv: Target = {
  cases: 70,
  prepare({ api }) {
    const exports = fixtures(/^billing\/.*csv$/).map((file) => fs.readFileSync(file, 'utf8'));
    return async (random) => {
      const text = decodeText(mutate(random, random.pick(exports)));
      if (!(await unlessRefused(() => readExport(text)))) return false;
      return (await api.call('POST', 'bill-exports', JSON.stringify({ text, account: 'fuzz', replace: true }))).ok;
    };
  },
};

function soundReply(path: string) {
  const start = new Date().setUTCHours(0, 0, 0, 0);
  const page = (item: object) => ({ data: [item], has_more: false, next_page: null });
  const bucket = (result: object) =>
    page({ starting_at: new Date(start).toISOString(), start_time: start / 1000, results: [result] });
  const model = 'claude-opus-5-6';
  const counts = { output_tokens: 4, service_tier: 'standard', model };
  const replies = {
    messages: bucket({
      ...{
        ...counts,
        uncached_input_tokens: 1,
        cache_read_input_tokens: 2,
        inference_geo: 'us',
        context_window: '0-200k',
      },
      cache_creation: { ephemeral_5m_input_tokens: 1, ephemeral_1h_input_tokens: 1 },
    }),
    cost_report: bucket({ amount: '12.5', currency: 'USD', model, cost_type: 'tokens' }),
    claude_code: page({
      customer_type: 'api',
      model_breakdown: [
        {
          model,
          tokens: { input: 1, output: 1, cache_read: 1, cache_creation: 1 },
          estimated_cost: { amount: 5, currency: 'USD' },
        },
      ],
    }),
    completions: bucket({ ...counts, input_tokens: 9, input_cached_tokens: 2, batch: false }),
    costs: bucket({ line_item: 'gpt-5, input', amount: { value: 0.5, currency: 'usd' } }),
  };
  return JSON.stringify(replies[path.split('?')[0].split('/').at(-1)] ?? { id: 'organisation' });
}

/** Set while replies are to be damaged. */
let damage: Random | undefined;
let listening: Promise<unknown> | undefined;

/** Stands in for both providers, and takes the server's notifications. */
export function startMock(api: Api) {
  const answer = ({ url }, response) =>
    response.end(damage?.chance(0.4) ? mutate(damage, soundReply(url)) : soundReply(url));
  listening ??= once(createServer(answer).listen(api.address.mockPort, '127.0.0.1'), 'listening');
  return listening;
}

const providerReplies: Target = {
  cases: 15,
  async prepare({ api }) {
    await startMock(api);
    const from = new Date().toISOString().slice(0, 10);
    for (const provider of ['anthropic', 'openai'])
      await api.demand('PUT', 'bill-keys', { provider, key: 'sk-admin-1' });
    return async (random) => {
      damage = random;
      const provider = random.pick(['anthropic', 'openai']);
      const { text } = await api.call('POST', 'bill-pulls', JSON.stringify({ provider, from }));
      await api.call('PUT', 'bill-keys', JSON.stringify({ provider, account: 'other', key: 'sk-admin-2' }));
      damage = undefined;
      // A pull keeps its failure for the page to show, so a fault of ours would be there and not in the status.
      assert(
        !/invalid input|unsupported Unicode|out of range|Invalid time|Cannot read/.test(
          text.replaceAll('Invalid input:', ''),
        ),
        text,
      );
    };
  },
};

export const BILLING = { 'billing-csv': csv, 'provider-replies': providerReplies };
