// The usage dashboard's exports. Whatever was not grouped by is blank.

import { modelOf, openAiCharge, splitPrompt, termsOf } from '@/lib/core/billing/names';
import { DAY_MS } from '@/lib/core/durations';
import type { Cells } from './cells';
import type { ExportFormat } from './format';
import { faultAt, type Row } from './table';

const FILLED_IN_USE = ['model', 'input_tokens', 'output_tokens', 'line_item', 'amount_value'];
const IDS = ['project_id', 'user_id', 'api_key_id'];

/** Each time is there twice. Whole seconds survive a spreadsheet best, unless it shortened them to `1.79E+09`. */
function timeOf(cells: Cells, row: Row, column: string): number {
  const seconds = cells
    .text(row, column)
    .replace(/[.,]0{1,2}$/, '')
    .replace(/[.,\s'’]/g, '');
  if (/^1\d{9}$/.test(seconds) && Number(seconds) * 1000 <= Date.now()) return Number(seconds) * 1000;
  return cells.instant(row, cells.table.has(`${column}_iso`) ? `${column}_iso` : column);
}

const SHARED = {
  provider: 'openai',
  date: 'start_time_iso',
  marks: ['project_id'],
  parts: (cells, row) => Object.fromEntries(IDS.map((column) => [column, cells.text(row, column)])),
  isIdle: (cells, row) => FILLED_IN_USE.every((column) => !cells.text(row, column)),
  start(cells, row) {
    const start = timeOf(cells, row, 'start_time');
    const end = cells.text(row, 'end_time');
    if (!/^\d{10}$/.test(end) || Number(end) * 1000 <= start - (start % DAY_MS) + DAY_MS) return start;
    throw faultAt(
      row.line,
      'end_time',
      end,
      'is past the end of the UTC day that the row starts in. Export by UTC day or hour.',
    );
  },
} satisfies Partial<ExportFormat>;

export const OPENAI_USAGE: ExportFormat = {
  ...SHARED,
  report: 'usage',
  title: 'OpenAI’s completions usage export',
  signature: ['start_time', 'num_model_requests'],
  required: ['input_tokens', 'input_cached_tokens', 'output_tokens'],
  counts: ['num_model_requests', 'input_tokens', 'input_cached_tokens', 'input_cache_write_tokens', 'output_tokens'],
  amounts: [],
  sparse: ['input_cached_tokens', 'input_cache_write_tokens'],
  line(cells, row) {
    const count = (column: string): number => cells.count(row, column);
    const isBatch = /^(true|yes|1|wahr|vrai|verdadero)$/i.test(cells.text(row, 'batch'));
    return {
      model: modelOf(cells.text(row, 'model')),
      ...termsOf({ tier: isBatch ? 'batch' : cells.text(row, 'service_tier') }),
      ...splitPrompt(count('input_tokens'), count('input_cached_tokens'), count('input_cache_write_tokens')),
      output: count('output_tokens'),
    };
  },
};

export const OPENAI_COST: ExportFormat = {
  ...SHARED,
  report: 'cost',
  title: 'OpenAI’s cost export',
  signature: ['start_time', 'amount_value'],
  required: [],
  counts: [],
  amounts: ['amount_value'],
  organisation: 'organization_id',
  line(cells, row) {
    const currency = cells.text(row, 'amount_currency');
    if (!/^(usd)?$/i.test(currency))
      throw faultAt(row.line, 'amount_currency', currency, 'is not supported. Only US dollars are.');
    return { ...openAiCharge(cells.text(row, 'line_item')), nanoUsd: cells.nanoUsd(row, 'amount_value') };
  },
};

/** For a period without usage, OpenAI leaves out every other column. */
export const OPENAI_EMPTY_HEADER = /^\W*start_time\W+end_time\W+start_time_iso\W+end_time_iso\W*$/im;
