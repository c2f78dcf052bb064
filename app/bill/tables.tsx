import type { ReactNode } from 'react';
import type { Bill, BillMeasures, BillRow } from '@/lib/core/answers';
import { PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { billedName } from '@/lib/core/billing/names';
import { GAP_REASONS } from '@/lib/core/billing/reasons';
import { type BillGroup, billedPrompt, formatGap, groupBill } from '@/lib/core/billing/sums';
import { compareText, pageOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { NONE } from '@/lib/core/query';
import { Link } from '../_components/shell/navigation';
import { Card } from '../_components/ui/card';
import { Name, Qualified, Unknown } from '../_components/ui/cells';
import { type Column, Table } from '../_components/ui/table';
import { Tabs } from '../_components/ui/tabs';
import { formatDay } from '../_lib/dates';
import { keysOf } from '../_lib/labels';
import { linkHere, linkTo, toggleFilter } from '../_lib/links';
import { readChoice, readPaging } from '../_lib/params';
import { periodChanges } from '../_lib/periods';
import type { View } from '../_lib/view';
import styles from './bill.module.css';
import { linkToDay, readBilled, textOfGap } from './readings';

const PAGE_ROWS = 25;
const GROUPINGS = {
  'day,provider,model': 'Day and model',
  'provider,model': 'Model',
  day: 'Day',
} as const;

export function groupingOf(view: View): keyof typeof GROUPINGS {
  return readChoice(view, 'by', keysOf(GROUPINGS)) ?? 'day,provider,model';
}

export function Causes({ causes }: Pick<Bill, 'causes'>): ReactNode {
  const explained = causes.flatMap(({ reason, ...cause }) => (reason ? [{ ...cause, ...GAP_REASONS[reason] }] : []));
  if (explained.length === 0) return null;
  return (
    <Card title="Likely reasons" note="Inferred from daily sums. Each day and model counts under its likeliest reason.">
      <ul className={styles.causes}>
        {explained.map(({ title, advice, rows, gapUsd }) => (
          <li key={title}>
            <strong>{formatGap(gapUsd)}</strong>
            <div>
              <Qualified value={title} by={countOf(rows, 'row')} />
              <p>{advice}</p>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const noUsage = <Unknown why="No usage report has this">–</Unknown>;
const tokenColumn = (title: string, count: (row: BillMeasures) => number | null): Column<BillGroup> => ({
  title,
  minor: true,
  cell: (row) => (count(row) === null ? noUsage : formatCompact(count(row) ?? 0)),
});

const BILLED: Column<BillGroup> = { title: 'Billed', cell: (row) => readBilled(row).text };
const BILLED_ALONE: Column<BillGroup>[] = [
  BILLED,
  {
    title: 'Hit rate',
    cell: (row) =>
      row.cacheHitRate === null ? (
        noUsage
      ) : (
        <Qualified value={formatPercent(row.cacheHitRate)} by={`of ${formatCompact(billedPrompt(row))}`} />
      ),
  },
  tokenColumn('Uncached', (row) => row.inputTokens),
  tokenColumn('Read', (row) => row.cacheReadTokens),
  tokenColumn('Written', (row) => row.cacheWriteTokens),
  tokenColumn('Output', (row) => row.outputTokens),
];

function comparedColumns(view: View, observedModels: string[]): Column<BillGroup>[] {
  function sessions({ day, model, observedRequests }: BillGroup): ReactNode {
    if (observedRequests === 0) return '0';
    const ids = model ? { model: observedModels.filter((id) => billedName(id) === model) } : undefined;
    const changes = { tz: 'UTC', ...periodChanges(day ? { from: day, to: day } : view.span), ...ids };
    return (
      <Link className={styles.link} href={linkTo(view, '/sessions', changes)} title="See the sessions">
        {formatCount(observedRequests)}
      </Link>
    );
  }
  function reasons(row: BillGroup): ReactNode {
    const titles = row.reasons.map((reason) => GAP_REASONS[reason].title);
    if (!titles[0]) return <span className="muted">They agree</span>;
    return (
      <span className={styles.reason} title={titles.join('; ')}>
        {titles[0] + (titles.length > 1 ? `, and ${titles.length - 1} more` : '')}
      </span>
    );
  }
  return [
    BILLED,
    { title: 'Observed', cell: (row) => `${formatMoney(row.observedUsd)}${row.unpricedRequests ? '+' : ''}` },
    { title: 'Gap', cell: textOfGap },
    { title: 'Requests', cell: sessions },
    { title: 'Likely reason', holds: 'text', cell: reasons },
  ];
}

interface Props {
  view: View;
  rows: BillRow[];
  /** The ids of the models observed in the period. Null when there is nothing to compare with. */
  observedModels: string[] | null;
}

export function BillTable({ view, rows, observedModels }: Props): ReactNode {
  const by = groupingOf(view);
  const dimensions = by.split(',') as ('day' | 'provider' | 'model')[];
  const groups = groupBill(rows, dimensions).toSorted((a, b) => compareText(b.day, a.day));
  const paging = readPaging(view, PAGE_ROWS);
  const model: Column<BillGroup> = {
    title: 'Model',
    cell: (row) => (
      <Name
        name={row.model ?? 'Not itemised'}
        detail={row.provider && PROVIDER_NAMES[row.provider]}
        href={toggleFilter(view, 'model', row.model ?? NONE)}
      />
    ),
  };
  const day: Column<BillGroup> = {
    title: 'UTC day',
    holds: 'text',
    cell: ({ day: label = '' }) => <Name name={formatDay(label, 'date')} href={linkToDay(view, label)} />,
  };
  const keys = [...(dimensions.includes('model') ? [model] : []), ...(dimensions.includes('day') ? [day] : [])];
  const tabs = keysOf(GROUPINGS).map((name) => ({
    label: GROUPINGS[name],
    href: linkHere(view, { by: name }),
    current: name === by,
  }));
  const title = observedModels ? 'Billed against observed' : 'Billed usage';
  return (
    <Card title={title} actions={<Tabs label="Group by" tabs={tabs} />}>
      <Table
        label={title}
        columns={[...keys, ...(observedModels ? comparedColumns(view, observedModels) : BILLED_ALONE)]}
        rows={pageOf(groups, paging)}
        rowKey={(row) => `${row.day} ${row.provider} ${row.model}`}
        pager={{ place: view, paging, total: groups.length }}
      />
    </Card>
  );
}
