import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { LifetimeRow } from '@/lib/core/answers';
import { LIFETIME_LABELS, lifetimeSetting } from '@/lib/core/cache/causes';
import { groupBy, pageOf, sumOf } from '@/lib/core/collections';
import { countOf, formatCount, formatMoney } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { dimensionsOf, SPLIT_ANCHOR, SplitCard, splitOf } from '../../_components/report/split-card';
import { Card } from '../../_components/ui/card';
import { Message } from '../../_components/ui/message';
import { type Stat, Stats } from '../../_components/ui/stats';
import { type Column, Table } from '../../_components/ui/table';
import { linkHere } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import { CACHE_SECTION } from '../section';

export const metadata: Metadata = { title: 'Cache lifetime' };

const THREADS = { main: 'Main threads', subagents: 'Subagents' };
const METHOD =
  'Each prompt is priced again with the other lifetime, given the pause that really came before it. A 1-hour cache survives pauses of 5 to 60 minutes, but every write to it costs more. Misses with any other cause stay misses, people are assumed to pause as they did, and what a new thread read from other threads’ entries stays as it was.';

const COSTS: Column<LifetimeRow>[] = [
  { title: 'Ran with', holds: 'text', cell: (row) => LIFETIME_LABELS[row.lifetime] },
  { title: 'Requests', minor: true, cell: (row) => formatCount(row.requests) },
  { title: 'Pauses of 5–60 min', cell: (row) => formatCount(row.gapsWithinHour) },
  { title: 'With 5 minutes', cell: (row) => formatMoney(row.cost5mUsd) },
  { title: 'With 1 hour', cell: (row) => formatMoney(row.cost1hUsd) },
  {
    title: 'A switch saves',
    cell: (row) => (row.change ? formatMoney(row.savingUsd) : <span className="muted">Nothing</span>),
  },
];
const KIND: Column<LifetimeRow> = { title: 'Threads', holds: 'text', cell: (row) => THREADS[row.threads] };
const SETTING: Column<LifetimeRow> = {
  title: 'In settings.json',
  holds: 'graphic',
  cell: (row) =>
    row.change ? <code>{lifetimeSetting(row.threads, row.cheaper)}</code> : <span className="muted">Leave it</span>,
};

function verdictOn(threads: LifetimeRow['threads'], rows: LifetimeRow[]): Stat {
  const difference = sumOf(rows, (row) => row.cost5mUsd - row.cost1hUsd);
  const requests = countOf(
    sumOf(rows, (row) => row.requests),
    'request',
  );
  return {
    label: `Cheaper for ${THREADS[threads].toLowerCase()}`,
    value: difference === 0 ? 'Neither' : LIFETIME_LABELS[difference > 0 ? '1h' : '5m'],
    note: `by ${formatMoney(Math.abs(difference))} over ${requests}`,
  };
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const [by, paging] = [splitOf(view, 'person'), readPaging(view, 15)];
  const [all, split] = await Promise.all([
    sharedReader().cacheLifetimes(view.query),
    sharedReader().cacheLifetimes(view.query, dimensionsOf(by)),
  ]);
  if (all.rows.length === 0) {
    return (
      <Message title="Nothing to replay">
        No priced Claude request used the cache here. Other providers offer no choice of lifetime.
      </Message>
    );
  }
  const rows = all.rows.toSorted((a, b) => a.threads.localeCompare(b.threads));
  const stats: Stat[] = [
    ...[...groupBy(rows, (row) => row.threads)].map(([threads, own]) => verdictOn(threads, own)),
    { label: 'Switching saves, estimated', value: formatMoney(all.savingUsd), note: 'in this period', method: METHOD },
  ];
  const href = `${linkHere(view, { by: 'session' })}#${SPLIT_ANCHOR}`;
  return (
    <>
      <Stats stats={stats.map((stat) => ({ ...stat, href }))} />
      <Card
        title="Prompt cost with each lifetime"
        note="Claude Code has one setting for main threads, and one for subagents."
      >
        <Table
          label="Prompt cost with each lifetime"
          columns={[KIND, ...COSTS, SETTING]}
          rows={rows}
          rowKey={(row) => row.threads + row.lifetime}
        />
      </Card>
      <SplitCard
        {...{ view, by, paging }}
        subject="Lifetimes"
        note="People pause differently, so the cheaper lifetime can differ between them."
        columns={[KIND, ...COSTS]}
        list={{ rows: pageOf(split.rows, paging), total: split.rows.length }}
        measure={(row) => row.savingUsd}
        empty="Nothing to replay."
      />
    </>
  );
}

const LIFETIME: Report = {
  ...CACHE_SECTION,
  path: '/cache/lifetime',
  question: 'Is a 5-minute or a 1-hour cache cheaper?',
  compares: false,
  csv: (view) => ['cache-lifetimes', { by: splitOf(view, 'person') }],
  body,
};

export default function LifetimePage(props: RouteProps): Promise<ReactNode> {
  return renderReport(LIFETIME, props);
}
