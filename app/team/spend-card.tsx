import type { ReactNode } from 'react';
import type { UsageRow } from '@/lib/core/answers';
import { formatGap } from '@/lib/core/billing/sums';
import { pageOf } from '@/lib/core/collections';
import { sharedReader } from '@/lib/core/reader';
import { COST, drillColumn, groupColumn, HIT_RATE, REQUESTS, shareColumn } from '../_components/report/columns';
import type { ReportData } from '../_components/report/report';
import { Card } from '../_components/ui/card';
import { type Column, Table } from '../_components/ui/table';
import { isUnpriced } from '../_lib/measures';
import { readPaging } from '../_lib/params';

interface Props extends Pick<ReportData, 'view' | 'totals'> {
  by: 'person' | 'team' | 'project';
  rows: UsageRow[];
  /** It has the page's whole width. */
  wide?: boolean;
  note?: ReactNode;
}

/** Spend by one dimension, against the period before. */
export async function spendCard({ view, totals, by, rows, wide, note }: Props): Promise<ReactNode> {
  const paging = readPaging(view, wide ? 15 : 8, `${by}Page`);
  const earlier = view.previous && (await sharedReader().usage(view.previous, [by]));
  const before = new Map(earlier?.rows.map((row) => [row[by], row.costUsd]));
  const change: Column<UsageRow> = {
    title: 'Change',
    cell: (row) => (isUnpriced(row) ? '–' : formatGap(row.costUsd - (before.get(row[by]) ?? 0))),
  };
  const columns = [
    groupColumn(view, by, rows),
    ...(wide ? [REQUESTS, { ...HIT_RATE, minor: true }] : []),
    COST,
    ...(earlier ? [change] : []),
    shareColumn(totals),
    drillColumn(view, by),
  ];
  return (
    <Card title={`By ${by}`} note={note}>
      <Table<UsageRow>
        narrow={!wide}
        label={`Cost by ${by}`}
        columns={columns}
        rows={pageOf(rows, paging)}
        rowKey={(row) => row[by] ?? ''}
        pager={{ place: view, paging, total: rows.length }}
      />
    </Card>
  );
}
