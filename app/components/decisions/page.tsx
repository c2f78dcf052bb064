import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { Retirement } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { describeAftermath } from '@/lib/core/components/verdicts';
import { formatCount } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Badge } from '../../_components/ui/badge';
import { Card } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { Hint } from '../../_components/ui/hint';
import { Message } from '../../_components/ui/message';
import { Pager } from '../../_components/ui/pager';
import { type Column, Table } from '../../_components/ui/table';
import { formatInstant } from '../../_lib/dates';
import { KIND_LABELS } from '../../_lib/labels';
import { readPaging } from '../../_lib/params';
import { DecisionList } from '../decision-list';
import { about, linkToComponent, REALISED_METHOD } from '../parts';
import { COMPONENT_PAGES } from '../sub-pages';

export const metadata: Metadata = { title: 'Decisions' };

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [{ rows: decisions }, { rows: retired }] = [await reader.decisions(), await reader.retirements(view.query)];
  if (decisions.length === 0) {
    return <Message title="No decisions yet">Open a component to keep, snooze or retire it.</Message>;
  }
  const columns: Column<Retirement>[] = [
    {
      title: 'Component',
      cell: (row) => <Name name={row.name} detail={KIND_LABELS[row.kind].one} href={linkToComponent(view, row)} />,
    },
    {
      title: 'Gone since',
      holds: 'text',
      cell: ({ removedAt }) => (removedAt ? formatInstant(removedAt, 'date', view.query.tz) : 'Still loaded'),
    },
    {
      title: 'Since then',
      holds: 'graphic',
      cell: (row) => (
        <Badge tone={row.regressions.length + row.missedIn > 0 ? 'warn' : undefined}>{describeAftermath(row)}</Badge>
      ),
    },
    { title: 'Sessions without', cell: (row) => formatCount(row.sessionsWithout) },
    { title: 'Saved in period', cell: (row) => about(row.savedInPeriodUsd) },
    { title: 'Saved in all', cell: (row) => about(row.savedUsd) },
  ];
  const note = (
    <>
      Savings are estimates<Hint about="Saved">{REALISED_METHOD}</Hint>
    </>
  );
  const paging = readPaging(view, 25);
  return (
    <>
      {retired.length > 0 && (
        <Card title="Retired" note={note}>
          <Table label="Retired" columns={columns} rows={retired} rowKey={componentKey} />
        </Card>
      )}
      <Card title="All decisions" note="The latest first, whatever the period.">
        <DecisionList view={view} decisions={pageOf(decisions, paging)} named />
        <Pager place={view} paging={paging} total={decisions.length} label="Decisions" />
      </Card>
    </>
  );
}

const DECISIONS: Report = {
  path: '/components/decisions',
  title: 'Components',
  question: 'What was decided, and what came of it?',
  compares: false,
  csv: () => ['decisions'],
  subPages: COMPONENT_PAGES,
  body,
};

export default function DecisionsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(DECISIONS, props);
}
