// The Claude Console's exports. They name workspaces and keys, but a name can change between two exports.
import { anthropicCharge, modelOf, termsOf } from '@/lib/core/billing/names';
import type { ExportFormat } from './format';

const DATE = 'usage_date_utc';
const TOKENS = {
  input: 'usage_input_tokens_no_cache',
  read: 'usage_input_tokens_cache_read',
  written5m: 'usage_input_tokens_cache_write_5m',
  written1h: 'usage_input_tokens_cache_write_1h',
  /** From before there were two lifetimes. */
  written: 'usage_input_tokens_cache_write',
  output: 'usage_output_tokens',
};
const SHARED = { provider: 'anthropic', date: DATE, marks: ['workspace', 'api_key'] } satisfies Partial<ExportFormat>;

export const ANTHROPIC_USAGE: ExportFormat = {
  ...SHARED,
  report: 'usage',
  title: 'Anthropic’s usage export',
  signature: [DATE, TOKENS.input],
  required: [TOKENS.read, TOKENS.output],
  counts: [...Object.values(TOKENS), 'web_search_count'],
  sparse: ['web_search_count'],
  amounts: [],
  line(cells, row) {
    const text = (column: string): string => cells.text(row, column);
    const count = (column: string): number => cells.count(row, column);
    const cacheWrite1h = count(TOKENS.written1h);
    return {
      model: modelOf(text('model_version') || text('model')),
      ...termsOf({
        tier: text('usage_type'),
        speed: text('speed'),
        region: text('inference_geo'),
        window: text('context_window'),
      }),
      input: count(TOKENS.input),
      cacheRead: count(TOKENS.read),
      cacheWrite: count(TOKENS.written5m) + cacheWrite1h || count(TOKENS.written),
      cacheWrite1h,
      output: count(TOKENS.output),
      webSearches: count('web_search_count'),
    };
  },
};

export const ANTHROPIC_COST: ExportFormat = {
  ...SHARED,
  report: 'cost',
  title: 'Anthropic’s cost export',
  signature: [DATE, 'cost_usd'],
  required: [],
  counts: [],
  amounts: ['cost_usd', 'list_price_usd'],
  parts: (cells, row) => ({ key: cells.text(row, 'api_key_id') }),
  line: (cells, row) => ({
    ...anthropicCharge(cells.text(row, 'model'), cells.text(row, 'cost_type')),
    nanoUsd: cells.nanoUsd(row, 'cost_usd'),
  }),
};
