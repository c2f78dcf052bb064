import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FLAG_LIMITS } from '@/lib/core/agents/flags';
import type { LoopRow, Loops } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { countOf, formatCount, formatDuration } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { sharedReader } from '@/lib/core/reader';
import { describeSession } from '../../_components/report/columns';
import type { RouteProps } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Card } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { Message } from '../../_components/ui/message';
import { type Stat, Stats } from '../../_components/ui/stats';
import { type Column, Table } from '../../_components/ui/table';
import { formatMoment } from '../../_lib/dates';
import { linkHere, linkWithin } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { linkToMoment } from '../../sessions/moment-link';
import { Limited } from '../limited';
import { AGENTS_SECTION } from '../section';

export const metadata: Metadata = { title: 'Agent loops' };

const ROWS = 10;
const LIST = 'loops';

function loopColumns(view: View): Column<LoopRow>[] {
  return [
    {
      title: 'Loop',
      cell: (row) => <Name name={row.agent} detail={describeSession(row)} href={linkToMoment(view, row)} />,
    },
    { title: 'Began', holds: 'text', minor: true, cell: (row) => formatMoment(row.at, view.query.tz) },
    { title: 'Requests', cell: (row) => <Limited value={row.requests} limit={FLAG_LIMITS.loopRequests} /> },
    { title: 'Lasted', cell: (row) => formatDuration(Date.parse(row.endedAt) - Date.parse(row.at)) },
    { title: 'Cost', cell: (row) => formatSpend(row) },
  ];
}

function agentColumns(view: View): Column<Loops['agents'][number]>[] {
  return [
    { title: 'Agent', cell: ({ agent }) => <Name name={agent} href={linkHere(view, { agent })} /> },
    { title: 'Loops', cell: (row) => formatCount(row.loops) },
    { title: 'Median', cell: (row) => formatCount(row.median) },
    { title: '90th percentile', cell: (row) => formatCount(row.p90) },
    { title: 'Longest', cell: (row) => formatCount(row.longest) },
  ];
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [paging, agentPaging] = [readPaging(view, ROWS), readPaging(view, 15, 'agentPage')];
  const { rows, total, hidden, lengths, agents } = await reader.loops(view.query, paging);
  if (!lengths) {
    return (
      <Message title="No loops are known">
        A main thread’s loops need its prompts, which only session files record.
      </Message>
    );
  }
  const before = view.previous && (await reader.loops(view.previous, { limit: 0 })).lengths;
  /** The page of the list on which the loop of that rank stands. */
  const around = (share: number): string =>
    `${linkWithin(view, { page: `${Math.floor((total * share) / ROWS) + 1}` })}#${LIST}`;
  const stats: Stat[] = [
    {
      ...countStat('Median loop', lengths.median, before?.median),
      note: `requests, over ${countOf(total, 'loop')}`,
      href: around(0.5),
      method:
        'A loop is the requests that one agent makes on one prompt, brief or teammate’s message. Compactions and side requests are left out, and so are main threads whose prompts were not recorded.',
    },
    { ...countStat('90th percentile', lengths.p90, before?.p90), note: 'one loop in ten is longer', href: around(0.1) },
    { ...countStat('Longest', lengths.longest, before?.longest), note: 'requests', better: 'down', href: around(0) },
  ];
  return (
    <>
      <Stats stats={stats} />
      <Card id={LIST} title="Longest first">
        <Table
          label="Loops"
          columns={loopColumns(view)}
          rows={rows}
          rowKey={(_, index) => `${index}`}
          pager={{ place: view, paging, total, hidden }}
        />
      </Card>
      <Card title="Loop length by agent" note="In requests.">
        <Table
          label="Loop length by agent"
          columns={agentColumns(view)}
          rows={pageOf(agents, agentPaging)}
          rowKey={(row) => row.agent}
          pager={{ place: view, paging: agentPaging, total: agents.length }}
        />
      </Card>
    </>
  );
}

const LOOPS: Report = {
  ...AGENTS_SECTION,
  path: '/agents/loops',
  question: 'How long do agents run without a new instruction?',
  csv: () => ['loops'],
  body,
};

export default function LoopsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(LOOPS, props);
}
