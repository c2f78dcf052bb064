import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { MissRow } from '@/lib/core/answers';
import { CAUSES, MISS_CAUSES, type MissCause } from '@/lib/core/cache/causes';
import { countOf, formatDuration, formatMoney } from '@/lib/core/format';
import { formatExtraCost } from '@/lib/core/partial-costs';
import { sharedReader } from '@/lib/core/reader';
import type { Pill } from '../../_components/filters/pills';
import { describeSession, tokenColumn } from '../../_components/report/columns';
import type { RouteProps } from '../../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Link } from '../../_components/shell/navigation';
import { Card, Nothing } from '../../_components/ui/card';
import { Name, Qualified, Text, Unknown } from '../../_components/ui/cells';
import { type Column, Table } from '../../_components/ui/table';
import { formatMoment } from '../../_lib/dates';
import { linkHere } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { linkToMoment } from '../../sessions/moment-link';
import { CACHE_SECTION } from '../section';

export const metadata: Metadata = { title: 'Cache misses' };

const causeOf = (view: View): MissCause | undefined => readChoice(view, 'cause', MISS_CAUSES);

function evidenceFor({ cause, idleMs, detail }: MissRow): string {
  return cause === 'idle-expired' && idleMs !== null ? `Idle for ${formatDuration(idleMs)}` : (detail ?? '–');
}

function columnsOf(view: View): Column<MissRow>[] {
  const thread = (row: MissRow): ReactNode => (
    <Name name={row.agent} detail={describeSession(row)} href={linkToMoment(view, row)} />
  );
  const cause = (row: MissRow): ReactNode => (
    <Link href={linkHere(view, { cause: row.cause })}>
      <Qualified value={CAUSES[row.cause].label} by={row.reported ? 'per the provider' : ''} />
    </Link>
  );
  const cost = ({ extraCostUsd }: MissRow): ReactNode =>
    extraCostUsd === null ? <Unknown why="No rate is known">Unpriced</Unknown> : formatMoney(extraCostUsd);
  return [
    { title: 'Thread', cell: thread },
    { title: 'Extra cost', cell: cost },
    tokenColumn('Tokens', (row) => row.tokens),
    { title: 'When', holds: 'text', cell: (row) => formatMoment(row.at, view.query.tz) },
    { title: 'Cause', holds: 'text', cell: cause },
    { title: 'Evidence', holds: 'graphic', cell: (row) => <Text>{evidenceFor(row)}</Text> },
  ];
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const [cause, paging] = [causeOf(view), readPaging(view, 25)];
  const [{ rows, total, hidden }, misses] = await Promise.all([
    sharedReader().missedRequests(view.query, paging, cause),
    sharedReader().cacheMisses(view.query),
  ]);
  const sums = cause ? misses.rows.find((row) => row.cause === cause) : misses.totals;
  if (!sums || total === 0) {
    return (
      <Card title="Misses">
        <Nothing>No request missed the cache here{cause && ' for this cause'}.</Nothing>
      </Card>
    );
  }
  return (
    <Card
      title={`${countOf(total, 'miss', 'misses')} cost ${formatExtraCost(sums)} extra`}
      note={(cause && CAUSES[cause].change) ?? 'Costliest first. Open one to see it in its session.'}
    >
      <Table
        label="Misses"
        columns={columnsOf(view)}
        rows={rows}
        rowKey={(row) => row.request}
        pager={{ place: view, paging, total, hidden }}
      />
    </Card>
  );
}

function pills(view: View): Pill[] {
  const cause = causeOf(view);
  return cause ? [{ label: 'Cause', value: CAUSES[cause].label, removal: { cause: null } }] : [];
}

const MISSES: Report = {
  ...CACHE_SECTION,
  path: '/cache/misses',
  question: 'Which requests missed the cache?',
  compares: false,
  csv: (view) => ['missed-requests', { cause: causeOf(view) ?? null }],
  pills,
  body,
};

export default function MissesPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(MISSES, props);
}
