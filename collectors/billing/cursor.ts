// Cursor's usage events: one row per request, with no id.
import { PLAN_TIER, TOKEN_KINDS } from '@/lib/core/billing/lines';
import { modelOf } from '@/lib/core/billing/names';
import type { ExportFormat } from './format';
import { faultAt } from './table';

const [WRITTEN, UNCACHED] = ['Input (w/ Cache Write)', 'Input (w/o Cache Write)'];
const [READ, OUTPUT, TOTAL] = ['Cache Read', 'Output Tokens', 'Total Tokens'];
/** With the user's own key, the model's provider bills the request instead. */
const NOT_CHARGED = /no(t)? charge|errored|aborted|api key/i;
const IN_PLAN = /^(included|free)/i;

export const CURSOR_EVENTS: ExportFormat = {
  provider: 'cursor',
  report: 'usage',
  title: 'Cursor’s usage export',
  signature: ['Date', UNCACHED],
  required: ['Model', WRITTEN, READ, OUTPUT],
  date: 'Date',
  counts: [WRITTEN, UNCACHED, READ, OUTPUT, TOTAL],
  amounts: ['Cost'],
  sparse: [WRITTEN, UNCACHED, READ, OUTPUT, TOTAL],
  marks: ['User'],
  // The exact time would tell requests apart too, but a spreadsheet drops its seconds.
  parts: (_cells, _row, line) => ({ tokens: TOKEN_KINDS.map((kind) => line[kind]).join() }),
  line(cells, row) {
    const count = (column: string): number => cells.count(row, column);
    const [written, input, cacheRead, output] = [count(WRITTEN), count(UNCACHED), count(READ), count(OUTPUT)];
    // The four normally add up to the total. Where only three do, the first includes the second.
    const nested = written >= input && count(TOTAL) === written + cacheRead + output;
    if (
      count(TOTAL) > written + input + cacheRead + output &&
      [WRITTEN, UNCACHED, READ, OUTPUT].some((column) => !cells.text(row, column))
    ) {
      throw faultAt(
        row.line,
        TOTAL,
        cells.text(row, TOTAL),
        'is more than its parts, one of them blank. Export the file again.',
      );
    }
    const tokens = {
      model: modelOf(cells.text(row, 'Model')),
      input,
      cacheRead,
      cacheWrite: written - (nested ? input : 0),
      output,
    };

    const [kind, cost] = [cells.text(row, 'Kind'), cells.text(row, 'Cost')];
    if (NOT_CHARGED.test(kind) || NOT_CHARGED.test(cost)) return { ...tokens, nanoUsd: 0 };
    if (IN_PLAN.test(cost)) return { ...tokens, tier: PLAN_TIER, nanoUsd: 0 };
    const nanoUsd =
      cells.table.text(row, 'Cost', '0') || cells.table.lacks(row, 'Cost') ? cells.nanoUsd(row, 'Cost') : null;
    return { ...tokens, tier: IN_PLAN.test(kind) ? PLAN_TIER : null, nanoUsd };
  },
};
