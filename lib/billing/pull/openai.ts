import { z } from 'zod';
import { type BillLine, billLine } from '@/lib/core/billing/lines';
import { modelOf, openAiCharge, splitPrompt, termsOf } from '@/lib/core/billing/names';
import { utcDay } from '@/lib/core/instants';
import { LATEST_TIME } from '@/lib/core/limits';
import { amountIn, count, inDollars, type Params, type ProviderApi, type PulledDay, word } from './client';

const usageLine = z
  .object({
    model: word,
    batch: z.boolean().nullish(),
    service_tier: word,
    input_tokens: count,
    input_cached_tokens: count.nullish(),
    input_cache_write_tokens: count.nullish(),
    output_tokens: count,
  })
  .transform((result) =>
    billLine({
      model: modelOf(result.model),
      ...termsOf({ tier: result.batch ? 'batch' : result.service_tier }),
      ...splitPrompt(result.input_tokens, result.input_cached_tokens ?? 0, result.input_cache_write_tokens ?? 0),
      output: result.output_tokens,
    }),
  );

const costLine = z
  .object({
    line_item: word,
    amount: z.object({ value: amountIn('dollars').nullish(), currency: inDollars.nullish() }).nullish(),
  })
  .transform(({ line_item: item, amount }) => billLine({ ...openAiCharge(item), nanoUsd: amount?.value ?? 0 }));

function daily(path: string, params: Params, line: z.ZodType<BillLine>): ProviderApi['reports']['usage'] {
  const bucket = z
    .object({ start_time: count.max(LATEST_TIME / 1000), results: z.array(line) })
    .transform(({ start_time: start, results }): PulledDay => [utcDay(start * 1000), results]);
  return (client, from) =>
    client.list(path, { start_time: Date.parse(from) / 1000, bucket_width: '1d', ...params }, bucket);
}

export const OPENAI: ProviderApi = {
  url: 'https://api.openai.com',
  headers: (secret) => ({ authorization: `Bearer ${secret}` }),
  keyHelp: 'An organisation’s owner makes an admin key (sk-admin…) in the OpenAI platform’s settings.',
  organisationPath: '/v1/organization',
  reports: {
    cost: daily('/v1/organization/costs', { limit: 180, group_by: ['line_item'] }, costLine),
    usage: daily(
      '/v1/organization/usage/completions',
      { limit: 31, group_by: ['model', 'batch', 'service_tier'] },
      usageLine,
    ),
  },
};
