import { z } from 'zod';
import { type BillLine, billLine, PLAN_TIER } from '@/lib/core/billing/lines';
import { anthropicCharge, modelOf, termsOf } from '@/lib/core/billing/names';
import { utcDay } from '@/lib/core/instants';
import { daysFrom } from '../store';
import { amountIn, type Client, count, inDollars, type ProviderApi, type PulledDay, word } from './client';

const MOST_BUCKETS = 31;
const MOST_RECORDS = 1000;

const usageLine = z
  .object({
    model: word,
    service_tier: word,
    context_window: word,
    inference_geo: word,
    uncached_input_tokens: count,
    cache_read_input_tokens: count,
    cache_creation: z.object({ ephemeral_5m_input_tokens: count, ephemeral_1h_input_tokens: count }),
    output_tokens: count,
    server_tool_use: z.object({ web_search_requests: count }).nullish(),
  })
  .transform(({ cache_creation: written, ...result }) =>
    billLine({
      model: modelOf(result.model),
      ...termsOf({ tier: result.service_tier, region: result.inference_geo, window: result.context_window }),
      input: result.uncached_input_tokens,
      cacheRead: result.cache_read_input_tokens,
      cacheWrite: written.ephemeral_5m_input_tokens + written.ephemeral_1h_input_tokens,
      cacheWrite1h: written.ephemeral_1h_input_tokens,
      output: result.output_tokens,
      webSearches: result.server_tool_use?.web_search_requests ?? 0,
    }),
  );

const costLine = z
  .object({ amount: amountIn('cents'), currency: inDollars, model: word, cost_type: word })
  .transform((result) => billLine({ ...anthropicCharge(result.model, result.cost_type), nanoUsd: result.amount }));

// The record also names a person and counts their work. None of that is kept.
const claudeCodeLines = z
  .object({
    customer_type: z.string(),
    model_breakdown: z.array(
      z.object({
        model: z.string(),
        tokens: z.object({ input: count, output: count, cache_read: count, cache_creation: count }),
        estimated_cost: z.object({ amount: amountIn('cents'), currency: inDollars }),
      }),
    ),
  })
  .transform((record) =>
    record.model_breakdown.map(({ model, tokens, estimated_cost: cost }) =>
      billLine({
        model: modelOf(model),
        tier: record.customer_type === 'api' ? null : PLAN_TIER,
        input: tokens.input,
        cacheRead: tokens.cache_read,
        cacheWrite: tokens.cache_creation,
        output: tokens.output,
        nanoUsd: cost.amount,
      }),
    ),
  );

function daily(path: string, groups: string[], line: z.ZodType<BillLine>): ProviderApi['reports']['usage'] {
  const bucket = z
    .object({ starting_at: z.iso.datetime({ offset: true }), results: z.array(line) })
    .transform(({ starting_at: start, results }): PulledDay => [utcDay(Date.parse(start)), results]);
  return (client, from) =>
    client.list(
      path,
      { starting_at: `${from}T00:00:00Z`, bucket_width: '1d', limit: MOST_BUCKETS, group_by: groups },
      bucket,
    );
}

async function claudeCode(client: Client, from: string): Promise<PulledDay[]> {
  const days: PulledDay[] = [];
  for (const day of daysFrom(from, utcDay(Date.now()))) {
    const params = { starting_at: day, limit: MOST_RECORDS };
    days.push([day, (await client.list('/v1/organizations/usage_report/claude_code', params, claudeCodeLines)).flat()]);
  }
  return days;
}

export const ANTHROPIC: ProviderApi = {
  url: 'https://api.anthropic.com',
  headers: (secret) => ({ 'x-api-key': secret, 'anthropic-version': '2023-06-01' }),
  keyHelp: 'An organisation’s admin makes an Admin key (sk-ant-admin…) in the Claude Console.',
  organisationPath: '/v1/organizations/me',
  reports: {
    cost: daily('/v1/organizations/cost_report', ['description'], costLine),
    usage: daily(
      '/v1/organizations/usage_report/messages',
      ['model', 'service_tier', 'context_window', 'inference_geo'],
      usageLine,
    ),
    'claude-code': claudeCode,
  },
};
