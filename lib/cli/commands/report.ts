import type { Measures, Usage } from '@/lib/core/answers';
import { countOf } from '@/lib/core/format';
import { withBackend } from '../backend';
import { say, tableOf } from '../output';
import { paramsOf, type ViewOptions } from '../view';

const whole = (count: number): string => count.toLocaleString('en-US');

function costCell({ costUsd, requests, unpricedRequests }: Measures): string {
  if (requests > 0 && unpricedRequests === requests) return 'unpriced';
  const digits = costUsd > 0 && costUsd < 0.01 ? 4 : 2;
  const amount = costUsd.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return `$${amount}${unpricedRequests > 0 ? '+' : ''}`;
}

const COLUMNS: Record<string, (row: Measures) => string> = {
  Requests: (row) => whole(row.requests),
  Input: (row) => whole(row.inputTokens),
  'Cache read': (row) => whole(row.cacheReadTokens),
  'Cache write': (row) => whole(row.cacheWriteTokens),
  Output: (row) => whole(row.outputTokens),
  'Hit rate': (row) => (row.cacheHitRate === null ? 'unknown' : `${(row.cacheHitRate * 100).toFixed(1)}%`),
  Cost: costCell,
};

async function printTable({ rows, totals }: Usage): Promise<void> {
  const [first] = rows;
  if (!first)
    return say('No requests match. Widen the period or filters, or run "harnessmeter import" to read your history.');
  const dimensions = Object.keys(first).filter((name) => !(name in totals));
  const cells = (row: Measures): string[] => Object.values(COLUMNS).map((cell) => cell(row));
  const body = rows.map((row) => [...dimensions.map((name) => `${row[name as 'day'] ?? '(none)'}`), ...cells(row)]);
  if (rows.length > 1) body.push([...dimensions.map((_, column) => (column === 0 ? 'Total' : '')), ...cells(totals)]);
  const head = [...dimensions.map((name) => name.charAt(0).toUpperCase() + name.slice(1)), ...Object.keys(COLUMNS)];
  process.stdout.write(await tableOf(head, body, dimensions.length));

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
  if (format === 'json') process.stdout.write(`${JSON.stringify(usage, null, 2)}\n`);
  else if (format === 'csv')
    process.stdout.write(
      (await import('@/lib/core/csv')).toCsv(usage.rows, [...dimensions, ...Object.keys(usage.totals)]),
    );
  else await printTable(usage);
}
