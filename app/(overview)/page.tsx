import type { Metadata } from 'next';
import { type ReactNode, Suspense } from 'react';
import { countOf } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { TimeChart } from '../_components/charts/time-chart';
import type { RouteProps } from '../_components/report/guard';
import { compactionStat, costStat, countStat, hitRateStat } from '../_components/report/headline';
import { type ReportData, renderReport } from '../_components/report/report';
import { Columns } from '../_components/ui/card';
import { type Stat, Stats } from '../_components/ui/stats';
import { relativeChange } from '../_lib/change';
import { keysOf } from '../_lib/labels';
import { linkHere } from '../_lib/links';
import { loadSeries, METRICS, type MetricName, readTokens } from '../_lib/metrics';
import { readChoice } from '../_lib/params';
import { unitFor } from '../_lib/periods';
import { Outlier } from './outlier';
import { SavingsCard, SavingsLoading } from './savings';
import { homePages } from './section';
import { TopGroups, TopSessions } from './top-lists';

export const metadata: Metadata = { title: 'Overview' };

const TOP = { limit: 6 };

async function body({ view, totals, before }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const { query, previous } = view;
  const metric = readChoice(view, 'metric', keysOf(METRICS)) ?? 'cost';
  const [series, agents, models, projects, sessions, compactions, compactionsBefore] = await Promise.all([
    loadSeries(view, metric),
    reader.usage(query, ['agent'], TOP),
    reader.usage(query, ['model'], TOP),
    reader.usage(query, ['project'], TOP),
    reader.sessions(query, TOP),
    reader.compactions(query, { limit: 1 }),
    previous && reader.compactions(previous, { limit: 1 }),
  ]);

  const tokens = readTokens(totals);
  const stats: Record<MetricName, Stat> = {
    cost: costStat(totals, before),
    requests: {
      ...countStat('Requests', totals.requests, before?.requests),
      note: `in ${countOf(sessions.total, 'session')}`,
    },
    tokens: {
      label: 'Tokens',
      value: tokens.text,
      note: tokens.note,
      change: relativeChange(tokens.value, before && readTokens(before).value),
    },
    cache: hitRateStat(totals, before),
    compactions: compactionStat(compactions, compactionsBefore),
  };
  const selectable = keysOf(stats).map((name) => ({
    ...stats[name],
    href: linkHere(view, { metric: name === 'cost' ? null : name }),
    current: name === metric,
  }));
  return (
    <>
      <Outlier place={view} sessions={sessions} totals={totals} />
      <Stats stats={selectable}>
        <TimeChart {...series} />
      </Stats>
      <Columns>
        <TopGroups view={view} by="agent" rows={agents.rows} totals={totals} />
        <TopGroups view={view} by="model" rows={models.rows} totals={totals} />
        <TopGroups view={view} by="project" rows={projects.rows} totals={totals} />
        <TopSessions view={view} rows={sessions.rows} />
      </Columns>
      {/* It draws on every analysis, so the rest of the page does not wait for it. */}
      <Suspense fallback={<SavingsLoading />}>
        <SavingsCard view={view} />
      </Suspense>
    </>
  );
}

export default async function OverviewPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(
    {
      path: '/',
      title: 'Overview',
      question: 'What did the agents cost, and on what?',
      costs: true,
      subPages: await homePages(),
      csv: (view) => ['usage', { by: unitFor(view.span) }],
      body,
    },
    props,
  );
}
