import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FLAG_LIMITS, TEAM_ORDERS, type TeamOrder } from '@/lib/core/agents/flags';
import type { TeamRow } from '@/lib/core/answers';
import { countOf, formatCount, shortId } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { sharedReader } from '@/lib/core/reader';
import { Count, startedColumn } from '../../_components/report/columns';
import type { RouteProps } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Card } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { Message } from '../../_components/ui/message';
import { type Stat, Stats } from '../../_components/ui/stats';
import { type Column, Table } from '../../_components/ui/table';
import { linkHere } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import { linkToMoment } from '../../sessions/moment-link';
import { Limited } from '../limited';
import { AGENTS_SECTION } from '../section';

export const metadata: Metadata = { title: 'Agent teams' };

const TITLES: Record<TeamOrder, string> = {
  cost: 'Costliest first',
  size: 'Largest first',
  depth: 'Deepest first',
  messages: 'Most messages first',
};

async function body({ view }: ReportData): Promise<ReactNode> {
  const [order = 'size', paging] = [readChoice(view, 'sort', TEAM_ORDERS), readPaging(view, 20)];
  const teams = await sharedReader().teams(view.query, paging, order);
  if (teams.total === 0) {
    return <Message title="No agent teams">No session here handed work to a subagent or teammate.</Message>;
  }
  const sorting = (by: TeamOrder): Partial<Stat> => ({ href: linkHere(view, { sort: by }), current: by === order });
  const stats: Stat[] = [
    { ...countStat('Teams', teams.total), note: 'sessions that handed work on', ...sorting('cost') },
    {
      ...countStat('Largest', teams.largestSize ?? 0),
      ...sorting('size'),
      note: `agents at once; the median of ${countOf(teams.total, 'team')} is ${teams.medianSize}`,
      method:
        'The most agents at work at one moment, the lead included. An agent is at work from just before its first reply to its last.',
    },
    { ...countStat('Deepest', teams.greatestDepth ?? 0), note: 'levels below the main thread', ...sorting('depth') },
    {
      ...countStat('Messages', teams.messages),
      note: 'sent by members',
      ...sorting('messages'),
      method: 'Calls that sent another agent a message. A subagent’s brief and its final answer are not counted.',
    },
  ];
  const name = ({ project, session }: TeamRow): ReactNode => (
    <Name name={project ?? 'No project'} detail={shortId(session)} href={linkToMoment(view, { session })} />
  );
  const columns: Column<TeamRow>[] = [
    { title: 'Session', cell: name },
    { ...startedColumn(view), minor: true },
    { title: 'At once', cell: (row) => <Limited value={row.size} limit={FLAG_LIMITS.teamSize} /> },
    { title: 'Runs', cell: (row) => formatCount(row.runs) },
    { title: 'Depth', cell: (row) => <Limited value={row.depth} limit={FLAG_LIMITS.depth} /> },
    { title: 'Messages', cell: (row) => <Count value={row.messages} /> },
    { title: 'Delegated', cell: (row) => formatSpend(row, row.delegatedCostUsd) },
    { title: 'Cost', cell: (row) => formatSpend(row) },
  ];
  return (
    <>
      <Stats stats={stats} />
      <Card
        title={TITLES[order]}
        note="Each row covers a team’s whole life, with teammates that ran in their own sessions."
      >
        <Table
          label="Teams"
          columns={columns}
          rows={teams.rows}
          rowKey={(row) => row.session}
          pager={{ place: view, paging, total: teams.total, hidden: teams.hidden }}
        />
      </Card>
    </>
  );
}

const TEAMS: Report = {
  ...AGENTS_SECTION,
  path: '/agents/teams',
  question: 'How large and how deep do teams of agents get?',
  compares: false,
  csv: ({ params }) => ['teams', { sort: params.get('sort') }],
  body,
};

export default function TeamsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(TEAMS, props);
}
