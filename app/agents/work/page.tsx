import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WORK_UNITS, type WorkUnit } from '@/lib/core/agents/flags';
import type { Spend, WorkRow } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { NONE } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Link } from '../../_components/shell/navigation';
import { Card, Nothing } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import { Tabs } from '../../_components/ui/tabs';
import { linkHere, linkTo } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import { AGENTS_SECTION } from '../section';

export const metadata: Metadata = { title: 'Cost per skill, branch and pull request' };

const UNITS: Record<WorkUnit, { one: string; many: string; param: string; method: string }> = {
  skill: {
    one: 'Skill',
    many: 'Skills',
    param: 'skill',
    method:
      'The requests that the client marked as made with the skill at work: from its use to the end of that prompt.',
  },
  branch: {
    one: 'Branch',
    many: 'Branches',
    param: 'branch',
    method:
      'The requests made while the branch was checked out. Branches of the same name in different projects are kept apart.',
  },
  'pull-request': {
    one: 'Pull request',
    many: 'Pull requests',
    param: 'pr',
    method:
      'The requests on the branch that a session linked it from, in that session and in the project’s others. Work on a shared branch, such as main, goes to the next pull request that its own session links.',
  },
};

async function body({ view }: ReportData): Promise<ReactNode> {
  const [per = 'skill', paging] = [readChoice(view, 'per', WORK_UNITS), readPaging(view, 25)];
  const { rows, total, remainder, totals } = await sharedReader().workCosts(view.query, per, paging);
  const { one, param, method } = UNITS[per];
  const most = maxOf(rows, (row) => row.costUsd);
  const name = ({ name, project, costUsd }: WorkRow): ReactNode => {
    const href = linkTo(view, '/sessions', { [param]: name, ...(per === 'branch' && { project: project ?? NONE }) });
    return <Name name={name} detail={project} share={shareOf(costUsd, most)} href={href} />;
  };
  const share = ({ costUsd }: Spend): string => (totals.costUsd > 0 ? formatPercent(costUsd / totals.costUsd) : '–');
  const columns: Column<WorkRow>[] = [
    { title: one, long: true, cell: name },
    { title: 'Cost', cell: (row) => formatSpend(row) },
    { title: 'Share', minor: true, cell: share },
    { title: 'Sessions', cell: (row) => formatCount(row.sessions) },
    { title: 'Requests', cell: (row) => formatCount(row.requests) },
  ];
  const tabs = WORK_UNITS.map((unit) => ({
    label: UNITS[unit].many,
    href: linkHere(view, { per: unit }),
    current: unit === per,
  }));
  const title = `Cost per ${one.toLowerCase()}`;
  const note = (
    <p>
      Of {formatSpend(totals)} in all,{' '}
      <Link href={linkTo(view, '/sessions', { [param]: NONE })}>{formatSpend(remainder)}</Link> is tied to no{' '}
      {one.toLowerCase()}.
    </p>
  );
  const actions = (
    <>
      <Tabs label="Cost per" tabs={tabs} />
      <Hint about={title}>{method}</Hint>
    </>
  );
  return (
    <Card title={title} note={note} actions={actions}>
      {total === 0 ? (
        <Nothing>No request here is tied to a {one.toLowerCase()}.</Nothing>
      ) : (
        <Table
          label={title}
          columns={columns}
          rows={rows}
          rowKey={(row) => JSON.stringify([row.project, row.name])}
          pager={{ place: view, paging, total }}
        />
      )}
    </Card>
  );
}

const WORK: Report = {
  ...AGENTS_SECTION,
  path: '/agents/work',
  question: 'What did each skill, branch and pull request cost?',
  compares: false,
  csv: ({ params }) => ['work-costs', { per: params.get('per') }],
  body,
};

export default function WorkPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(WORK, props);
}
