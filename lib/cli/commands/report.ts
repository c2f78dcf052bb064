import type { Measures, Usage } from '@/lib/core/answers';
import { countOf, formatCount, formatPercent, known } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { capitalised } from '@/lib/core/text';
import { withBackend } from '../backend';
import { printJson, printTable, say } from '../output';
import { paramsOf, type ViewOptions } from '../view';

const COLUMNS: Record<string, (row: Measures) => string> = {
  Requests: (row) => formatCount(row.requests),
  Input: (row) => formatCount(row.inputTokens),
  'Cache read': (row) => formatCount(row.cacheReadTokens),
  'Cache write': (row) => formatCount(row.cacheWriteTokens),
  Output: (row) => formatCount(row.outputTokens),
  'Hit rate': (row) => known(row.cacheHitRate, formatPercent),
  Cost: (row) => formatSpend(row).toLowerCase(),
};

async function printUsage({ rows, totals }: Usage): Promise<void> {
  const [first] = rows;
  if (!first)
    return say('No requests match. Widen the period or filters, or run "harnessmeter import" to read your history.');
  const dimensions = Object.keys(first).filter((name) => !(name in totals));
  const cells = (row: Measures): string[] => Object.values(COLUMNS).map((cell) => cell(row));
  const body = rows.map((row) => [...dimensions.map((name) => `${row[name as 'day'] ?? '(none)'}`), ...cells(row)]);
  if (rows.length > 1) body.push([...dimensions.map((_, column) => (column === 0 ? 'Total' : '')), ...cells(totals)]);
  const head = [...dimensions.map(capitalised), ...Object.keys(COLUMNS)];
  await printTable(head, body, dimensions.length);

  say('Cost is API-equivalent: a subscription pays otherwise.');
  if (totals.unpricedRequests > 0) {
    say(`It leaves out ${countOf(totals.unpricedRequests, 'request')} with no known price. See "harnessmeter prices".`);
  }
  if (totals.lowerBoundRequests > 0) {
    say(`Output is a lower bound for ${countOf(totals.lowerBoundRequests, 'request')} recorded without a stop reason.`);
  }
}

export async function runReport(options: ViewOptions): Promise<void> {
  const { format } = options;
  const params = paramsOf({ ...options, by: options.by ?? (format === 'table' ? 'day' : undefined) });
  const usage = await withBackend('report', options, (backend) => backend.usage(params));

  const dimensions = params.get('by')?.toLowerCase().match(/\w+/g) ?? [];
  if (format === 'json') printJson(usage);
  else if (format === 'csv')
    process.stdout.write(
      (await import('@/lib/core/csv')).toCsv(usage.rows, [...dimensions, ...Object.keys(usage.totals)]),
    );
  else await printUsage(usage);
}
