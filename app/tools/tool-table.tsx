import type { ReactNode } from 'react';
import type { Tools } from '@/lib/core/answers';
import { maxOf, pageOf } from '@/lib/core/collections';
import { countOf, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { NONE } from '@/lib/core/query';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { Count } from '../_components/report/columns';
import { Card } from '../_components/ui/card';
import { Name, Unknown } from '../_components/ui/cells';
import { type Column, Table } from '../_components/ui/table';
import { Tabs } from '../_components/ui/tabs';
import { OUTCOME_LABELS } from '../_lib/labels';
import { linkHere, linkTo } from '../_lib/links';
import type { Paging } from '../_lib/params';
import type { View } from '../_lib/view';
import { errorCount, errorRate, finishedCalls } from './outcomes';

type Row = Tools['rows'][number];

function rateCell(row: Row): ReactNode {
  const rate = errorRate(row);
  if (rate === null) return <Unknown why="No call has a result" />;
  const sample = `${formatCount(errorCount(row))} of ${countOf(finishedCalls(row), 'finished call')}`;
  return (
    <span className={rate === 0 ? 'muted' : undefined} title={sample}>
      {formatPercent(rate)}
    </span>
  );
}

interface Props {
  view: View;
  rows: Row[];
  /** Those that occurred. */
  outcomes: ToolOutcome[];
  sort: 'calls' | 'errors';
  paging: Paging;
}

export function ToolTable({ view, rows, outcomes, sort, paging }: Props): ReactNode {
  const measure = sort === 'errors' ? errorCount : (row: Row): number => row.calls;
  const most = maxOf(rows, measure);
  const sessionsOf = ({ tool }: Row, outcome: ToolOutcome | null): string =>
    linkTo(view, '/sessions', { tool: tool ?? NONE, outcome });

  function name(row: Row): ReactNode {
    const share = shareOf(measure(row), most);
    return <Name name={row.tool ?? '(call not recorded)'} href={sessionsOf(row, null)} share={share} />;
  }
  const columns: Column<Row>[] = [
    { title: 'Tool', cell: name },
    { title: 'Calls', cell: (row) => formatCount(row.calls) },
    { title: 'Error rate', cell: rateCell },
    ...outcomes
      .filter((outcome) => outcome !== 'ok')
      .map((outcome) => ({
        title: OUTCOME_LABELS[outcome],
        minor: outcome !== 'failed' || undefined,
        cell: (row: Row) => <Count value={row.outcomes[outcome]} href={sessionsOf(row, outcome)} />,
      })),
  ];
  const tabs = [
    { label: 'Most called', href: linkHere(view, { sort: null }), current: sort === 'calls' },
    { label: 'Most errors', href: linkHere(view, { sort: 'errors' }), current: sort === 'errors' },
  ];
  const sorted = rows.toSorted((a, b) => measure(b) - measure(a));
  return (
    <Card
      title="Outcomes by tool"
      note="A name or a count opens its sessions."
      actions={<Tabs label="Order" tabs={tabs} />}
    >
      <Table
        label="Outcomes by tool"
        columns={columns}
        rows={pageOf(sorted, paging)}
        rowKey={(row) => row.tool ?? ''}
        pager={{ place: view, paging, total: rows.length }}
      />
    </Card>
  );
}
