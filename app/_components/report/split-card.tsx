import type { ReactNode } from 'react';
import { maxOf } from '@/lib/core/collections';
import { shareOf } from '@/lib/core/format';
import { type Dimension, HIDDEN, type Labels, NONE } from '@/lib/core/query';
import { DIMENSION_LABELS, GROUPINGS } from '../../_lib/labels';
import { linkHere, linkToSession } from '../../_lib/links';
import { type Paging, readChoice } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { Card, Nothing } from '../ui/card';
import { Name } from '../ui/cells';
import { type Column, Table } from '../ui/table';
import { Tabs } from '../ui/tabs';
import { describeSession, drillColumn } from './columns';

const SPLITS = ['agent', 'model', 'project', 'person', 'team', 'session'] as const;
export type Split = (typeof SPLITS)[number];
export const SPLIT_ANCHOR = 'split';

export const splitOf = (view: View, fallback: Split = 'agent'): Split => readChoice(view, 'by', SPLITS) ?? fallback;

/** A session is shown with its project. */
export const dimensionsOf = (by: Split): Dimension[] => (by === 'session' ? ['session', 'project'] : [by]);

interface Props<Row> {
  view: View;
  subject: string;
  note?: ReactNode;
  by: Split;
  columns: Column<Row>[];
  list: { rows: (Row & Labels)[]; total: number };
  paging: Paging;
  /** What sizes the bars. */
  measure(row: Row): number;
  empty: string;
}

/** An analysis split by a dimension of the reader's choice. A row filters by its value, or opens its session. */
export function SplitCard<Row>(props: Props<Row>): ReactNode {
  const { view, subject, note, by, columns, list, paging, measure, empty } = props;
  const title = `${subject} by ${by}`;
  const most = maxOf(list.rows, measure);
  function name(row: Row & Labels): ReactNode {
    const [value, share] = [row[by] ?? NONE, shareOf(measure(row), most)];
    if (by !== 'session' || value === HIDDEN)
      return (
        <Name name={value} href={linkHere(view, { [by]: value })} detail={row.session && row.project} share={share} />
      );
    const described = describeSession({ session: value, project: row.project ?? null });
    return <Name name={described} href={linkToSession(view, value)} share={share} />;
  }
  const tabs = SPLITS.map((choice) => ({
    label: choice === 'session' ? 'Sessions' : GROUPINGS[choice],
    href: linkHere(view, { by: choice }),
    current: choice === by,
  }));
  const drill = by === 'session' ? [] : [drillColumn(view, by) as Column<Labels>];
  return (
    <Card id={SPLIT_ANCHOR} title={title} note={note} actions={<Tabs label="Group by" tabs={tabs} />}>
      {list.total === 0 ? (
        <Nothing>{empty}</Nothing>
      ) : (
        <Table<Row & Labels>
          label={title}
          columns={[{ title: DIMENSION_LABELS[by], cell: name }, ...columns, ...drill]}
          rows={list.rows}
          rowKey={(_, index) => `${index}`}
          pager={{ place: view, paging, total: list.total }}
        />
      )}
    </Card>
  );
}
