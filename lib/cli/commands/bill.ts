import { text } from 'node:stream/consumers';
import type { Bill, BillMeasures, BillSource, BillSources } from '@/lib/core/answers';
import { DEFAULT_ACCOUNT, PROVIDER_NAMES, REPORT_NAMES } from '@/lib/core/billing/lines';
import { GAP_REASONS } from '@/lib/core/billing/reasons';
import { BILL_DIMENSIONS, formatGap } from '@/lib/core/billing/sums';
import { UserError } from '@/lib/core/errors';
import { formatMoney, formatPercent, known } from '@/lib/core/format';
import { capitalised } from '@/lib/core/text';
import { type StorageOptions, withBackend } from '../backend';
import { printTable, say } from '../output';
import type { Api } from '../remote';
import { showRoute, type ViewOptions } from '../view';

const HOW_TO_START = 'Run "harnessmeter import FILE.csv" on an export, or "harnessmeter bill add-key".';

interface AccountOptions extends StorageOptions {
  account?: string;
  from?: string;
  keyOnly?: boolean;
}

const COLUMNS: Record<string, (row: BillMeasures) => string> = {
  'Likely reason': ({ reasons: [first] }) => (first ? GAP_REASONS[first].title : ''),
  Billed: ({ billedUsd, estimatedUsd }) =>
    billedUsd === null ? 'unpriced' : `${estimatedUsd ? '~' : ''}${formatMoney(billedUsd)}`,
  Observed: ({ observedUsd, unpricedRequests }) => `${formatMoney(observedUsd)}${unpricedRequests ? '+' : ''}`,
  Gap: ({ gapUsd }) => known(gapUsd, formatGap),
  'Billed hit rate': ({ cacheHitRate }) => known(cacheHitRate, formatPercent),
};

async function printBill({ rows, totals, causes, uncoveredUsd }: Bill): Promise<void> {
  const [first] = rows;
  if (!first) return say(`There are no billed figures for this period. ${HOW_TO_START}`);
  const dimensions = BILL_DIMENSIONS.filter((name) => name in first);
  const cells = (row: BillMeasures): string[] => Object.values(COLUMNS).map((cell) => cell(row));
  const body = rows.map((row) => [...dimensions.map((name) => row[name] ?? '(not itemised)'), ...cells(row)]);
  const label = dimensions.map((_, column) => (column === 0 ? 'Total' : ''));
  if (rows.length > 1) body.push([...label, ...cells({ ...totals, reasons: [] })]);
  const head = [...dimensions.map(capitalised), ...Object.keys(COLUMNS)];
  await printTable(head, body, dimensions.length + 1);

  say('Days are UTC days. The gap is billed less observed.');
  for (const { reason, gapUsd } of causes) {
    if (reason) say(`${formatGap(gapUsd)}, ${GAP_REASONS[reason].title}. ${GAP_REASONS[reason].advice}`);
  }
  if (totals.estimatedUsd)
    say(`${formatMoney(totals.estimatedUsd)} (~) is estimated from billed tokens, for want of a cost report.`);
  if (totals.includedUsd)
    say(`Usage worth ${formatMoney(totals.includedUsd)} was included in a plan, and is not counted as billed.`);
  if (uncoveredUsd) say(`${formatMoney(uncoveredUsd)} more was observed for days or providers that have no bill here.`);
}

export function showBill(options: ViewOptions): Promise<void> {
  return showRoute('bill', options, printBill);
}

const nameOf = ({ provider, account }: BillSource): string => `${PROVIDER_NAMES[provider]} (${account})`;
const spansOf = ({ reports }: BillSource): string[] =>
  reports.map(({ report, from, to }) => `${REPORT_NAMES[report]} ${from} to ${to}`);

export function showSources(options: ViewOptions): Promise<void> {
  return showRoute('bill-sources', options, async ({ rows }: BillSources) => {
    if (rows.length === 0) return say(`There is no billing source. ${HOW_TO_START}`);
    const minute = (at: string | null): string => at?.slice(0, 16).replace('T', ' ') ?? 'never';
    const head = ['Account', 'Key', 'Last pull (UTC)', 'Last import (UTC)', 'Reports'];
    const body = rows.map((row) => [
      nameOf(row),
      row.key ?? 'none',
      minute(row.pulledAt),
      minute(row.importedAt),
      spansOf(row).join('\n'),
    ]);
    await printTable(head, body);
    for (const row of rows) if (row.error) say(`${nameOf(row)}: ${row.error}`);
  });
}

async function pull(api: Api, which: { provider?: string; account?: string; from?: string }): Promise<void> {
  const { rows } = await api<{ rows: BillSource[] }>('POST', 'bill-pulls', which);
  for (const row of rows)
    if (!row.error) say(`Pulled ${nameOf(row)}. It has ${spansOf(row).join(', ') || 'no figures'}.`);
  const failures = rows.filter(({ error }) => error).map((row) => `${nameOf(row)}: ${row.error}`);
  if (failures.length > 0) throw new UserError(`${failures.join(' ')} What was stored is kept.`);
}

export function pullBill(provider: string | undefined, options: AccountOptions): Promise<void> {
  return withBackend('bill pull', options, ({ api }) =>
    pull(api, { provider, account: options.account, from: options.from }),
  );
}

export async function addKey(provider: string, options: AccountOptions): Promise<void> {
  // As an argument it would show in the list of processes, and typed in it would show on the screen.
  if (process.stdin.isTTY) throw new UserError(`Pipe the key in: harnessmeter bill add-key ${provider} < key.txt`);
  const key = await text(process.stdin);
  const { account = DEFAULT_ACCOUNT } = options;
  await withBackend('bill add-key', options, async ({ api }) => {
    await api('PUT', 'bill-keys', { provider, account, key });
    say('The key is stored. A running server pulls with it every hour.');
    await pull(api, { provider, account });
  });
}

export async function removeSource(provider: string, options: AccountOptions): Promise<void> {
  const { account = DEFAULT_ACCOUNT, keyOnly } = options;
  const route = `${keyOnly ? 'bill-keys' : 'bill-sources'}?${new URLSearchParams({ provider, account })}`;
  const { rows } = await withBackend('bill remove', options, ({ api }) => api<BillSources>('DELETE', route));
  say(`Removed the stored key${keyOnly ? '' : ' and the billed figures'} of "${account}".`);
  if (rows.some((row) => row.provider === provider && row.account === account.toLowerCase() && row.key)) {
    say('Its key is also set in the environment, so pulls go on until that variable is unset.');
  }
}
