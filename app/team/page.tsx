import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { Quiet, UsageRow } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatPercent } from '@/lib/core/format';
import { HIDDEN } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../_components/report/guard';
import { costStat, countStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { Link } from '../_components/shell/navigation';
import { Allowed } from '../_components/ui/allowed';
import { Columns } from '../_components/ui/card';
import { type Stat, Stats } from '../_components/ui/stats';
import { linkTo, linkWithin } from '../_lib/links';
import { formatCost } from '../_lib/measures';
import type { View } from '../_lib/view';
import { TEAM_HOME_PAGES } from '../(overview)/section';
import { QUIET_ANCHOR, quietCard, quietFor } from './quiet-card';
import { spendCard } from './spend-card';

export const metadata: Metadata = { title: 'People and teams' };

/** Where the others are hidden, their number is too. */
function peopleStats({ totals }: ReportData, rows: UsageRow[]): Stat[] {
  const named = rows.filter(({ person }) => person && person !== HIDDEN);
  const cost = sumOf(named, ({ costUsd }) => costUsd);
  if (rows.some(({ person }) => person === HIDDEN)) {
    const note = totals.costUsd > 0 && `${formatPercent(cost / totals.costUsd)} of the cost`;
    return named.map((own) => ({ label: 'Your cost', value: formatCost(cost, own), note }));
  }
  if (named.length === 0) return [];
  const note = `mean of ${countOf(named.length, 'person', 'people')}`;
  return [
    { ...countStat('People', named.length), note: 'active in this period' },
    { label: 'Cost per person', value: formatCost(cost / named.length, totals), note },
  ];
}

function quietStat(view: View, quiet: Quiet): Stat {
  const href = quiet.total > 0 ? `${linkWithin(view, {})}#${QUIET_ANCHOR}` : undefined;
  return { ...countStat('Gone quiet', quiet.total), note: `nothing heard for ${quietFor(quiet)}`, href };
}

function teamNote(view: View, teams: UsageRow[]): ReactNode {
  const [only, other] = view.query.filters.team ?? [];
  if (only && !other) return <Link href={`/review?${new URLSearchParams({ team: only })}`}>Its weekly review</Link>;
  return (
    <p>
      {teams.some(({ team }) => team !== null)
        ? 'As people are in teams today. '
        : 'None of these people is in a team. '}
      <Allowed right="admin">
        <Link href={linkTo(view, '/settings/people')}>Edit the teams</Link>
      </Allowed>
    </p>
  );
}

async function body(data: ReportData): Promise<ReactNode> {
  const { view, totals, before } = data;
  const reader = sharedReader();
  const [people, teams, projects, quiet] = await Promise.all([
    reader.usage(view.query, ['person']),
    reader.usage(view.query, ['team']),
    reader.usage(view.query, ['project']),
    reader.quiet(view.query),
  ]);
  return (
    <>
      <Stats stats={[costStat(totals, before), ...peopleStats(data, people.rows), quietStat(view, quiet)]} />
      <Columns>
        {await spendCard({ ...data, by: 'team', rows: teams.rows, note: teamNote(view, teams.rows) })}
        {await spendCard({ ...data, by: 'project', rows: projects.rows })}
      </Columns>
      {await spendCard({ ...data, by: 'person', rows: people.rows, wide: true })}
      {quietCard(view, quiet)}
    </>
  );
}

const TEAM: Report = {
  path: '/team',
  title: 'Overview',
  question: 'Who spent it, and is everybody reporting?',
  costs: true,
  subPages: TEAM_HOME_PAGES,
  csv: () => ['usage', { by: 'team,person,project' }],
  body,
  whenEmpty: async (view) => quietCard(view, await sharedReader().quiet(view.query)),
};

export default function TeamPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(TEAM, props);
}
