import type { ReactNode } from 'react';
import type { UsageRow } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { sharedReader } from '@/lib/core/reader';
import { GROUPINGS, type Grouping } from '../../_lib/labels';
import { linkHere } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { Card } from '../ui/card';
import { type Column, Table } from '../ui/table';
import { Tabs } from '../ui/tabs';
import { drillColumn, groupColumn } from './columns';

interface Options {
  view: View;
  subject: string;
  by: Grouping;
  choices: Grouping[];
  columns: Column<UsageRow>[];
  /** What orders the rows and sizes their bars, if not cost. */
  measure?: (row: UsageRow) => number;
}

/** Usage by a dimension of the reader's choice. */
export async function groupCard({ view, subject, by, choices, columns, measure }: Options): Promise<ReactNode> {
  const paging = readPaging(view, 25);
  const usage = await sharedReader().usage(view.query, [by]);
  const rows = measure ? usage.rows.toSorted((a, b) => measure(b) - measure(a)) : usage.rows;
  const title = `${subject} by ${by}`;
  const tabs = choices.map((choice) => ({
    label: GROUPINGS[choice],
    href: linkHere(view, { by: choice }),
    current: choice === by,
  }));
  return (
    <Card title={title} actions={<Tabs label="Group by" tabs={tabs} />}>
      <Table
        label={title}
        columns={[groupColumn(view, by, rows, measure), ...columns, drillColumn(view, by)]}
        rows={pageOf(rows, paging)}
        rowKey={(row) => row[by] ?? ''}
        pager={{ place: view, paging, total: rows.length }}
      />
    </Card>
  );
}
