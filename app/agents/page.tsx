import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { AgentRow } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatMoney, formatPercent, shareOf } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { MAIN_AGENT } from '@/lib/core/vocabulary';
import type { RouteProps } from '../_components/report/guard';
import { costStat, countStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { type Stat, Stats } from '../_components/ui/stats';
import { pointChange, relativeChange } from '../_lib/change';
import { linkHere, linkTo } from '../_lib/links';
import { formatCost, orUnknown } from '../_lib/measures';
import { readPaging } from '../_lib/params';
import { AgentTable } from './agent-table';
import { AVOIDABLE_METHOD } from './flag-table';
import { RUNS_ANCHOR, RunTable } from './run-table';
import { AGENTS_SECTION } from './section';

export const metadata: Metadata = { title: 'Agents' };

interface Summary {
  runs: number;
  runCost: number | null;
  delegatedRuns: number;
  delegatedShare: number | null;
  startupCostUsd: number;
  startupShare: number | null;
}

function summarise(agents: AgentRow[]): Summary {
  const delegated = agents.filter((row) => row.agent !== MAIN_AGENT);
  const cost = (rows: AgentRow[]): number => sumOf(rows, (row) => row.costUsd);
  const runs = sumOf(agents, (row) => row.runs);
  const startupCostUsd = sumOf(delegated, (row) => row.startupCostUsd);
  return {
    runs,
    runCost: shareOf(cost(agents), runs),
    delegatedRuns: sumOf(delegated, (row) => row.runs),
    delegatedShare: shareOf(cost(delegated), cost(agents)),
    startupCostUsd,
    startupShare: shareOf(startupCostUsd, cost(delegated)),
  };
}

async function body({ view, totals, before }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [agentPaging, runPaging] = [readPaging(view, 15), readPaging(view, 10, 'runPage')];
  const [agents, agentsBefore, runs, flags] = await Promise.all([
    reader.agents(view.query),
    view.previous && reader.agents(view.previous),
    reader.runs(view.query, runPaging),
    reader.agentFlags(view.query, { limit: 0 }),
  ]);
  const now = summarise(agents.rows);
  const then = agentsBefore && summarise(agentsBefore.rows);
  const toRuns = `${linkHere(view, {})}#${RUNS_ANCHOR}`;
  const avoidable = sumOf(flags.kinds, ({ avoidableCostUsd }) => avoidableCostUsd ?? 0);
  const stats: Stat[] = [
    { ...costStat(totals, before), href: linkTo(view, '/sessions') },
    {
      ...countStat('Runs', now.runs, then?.runs),
      note: `of ${countOf(agents.total, 'agent')}`,
      method: 'A run is one agent’s conversation: a session’s main thread, or one start of a subagent or teammate.',
      href: toRuns,
    },
    {
      label: 'Cost per run',
      value: formatCost(now.runCost ?? 0, totals),
      note: `mean of ${countOf(now.runs, 'run')}`,
      change: relativeChange(now.runCost || null, then?.runCost || null),
      better: 'down',
      href: toRuns,
    },
    {
      label: 'Delegated',
      value: orUnknown(now.delegatedShare, formatPercent),
      note: `of cost, in ${countOf(now.delegatedRuns, 'run')}`,
      method: 'The share of cost that went to subagents and teammates, not to main threads.',
      change: pointChange(now.delegatedShare, then?.delegatedShare),
      href: linkTo(view, '/sessions', { work: 'delegated' }),
    },
    {
      label: 'Start-up',
      value: now.startupShare === null ? 'None' : formatPercent(now.startupShare),
      note: `of delegated cost: ${formatMoney(now.startupCostUsd)}`,
      method:
        'What the prompt of each delegated run’s first request cost: its system prompt, tools, instructions and brief. The rest of its cost is work.',
      change: pointChange(now.startupShare, then?.startupShare),
      better: 'down',
      href: linkTo(view, '/agents/teams', { sort: 'cost' }),
    },
    {
      ...countStat('Flags', flags.total),
      note: `about ${formatMoney(avoidable)} avoidable`,
      method: AVOIDABLE_METHOD,
      href: linkTo(view, '/agents/flags'),
    },
  ];
  return (
    <>
      <Stats stats={stats} />
      <AgentTable view={view} rows={agents.rows} totals={totals} paging={agentPaging} />
      <RunTable view={view} runs={runs} paging={runPaging} />
    </>
  );
}

const AGENTS: Report = {
  ...AGENTS_SECTION,
  path: '/agents',
  question: 'Which agents cost the most, in all and per run?',
  csv: () => ['agents'],
  body,
};

export default function AgentsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(AGENTS, props);
}
