import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SIGNAL_LABELS } from '@/lib/core/agents/flags';
import type { Interruptions } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { countOf, formatCount, formatPercent } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Card, Nothing } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { type Stat, Stats } from '../../_components/ui/stats';
import { type Column, Table } from '../../_components/ui/table';
import { relativeChange } from '../../_lib/change';
import { linkTo } from '../../_lib/links';
import { orUnknown } from '../../_lib/measures';
import { readPaging } from '../../_lib/params';
import { AGENTS_SECTION } from '../section';
import { PlanLimits } from './plan-limits';

export const metadata: Metadata = { title: 'Agent interruptions' };

const CODES = new Map([
  ['429', '429, rate limit'],
  ['529', '529, overloaded'],
  ['accept', 'allowed'],
  ['reject', 'refused'],
]);

function statsOf({ view, totals }: ReportData, now: Interruptions, before: Interruptions | null): Stat[] {
  const sessions = (signal: string): string => linkTo(view, '/sessions', { signal });
  const attempts = totals.requests + now.apiErrors;
  const { tasks, prompts } = now.permissionSample;
  const stats: Stat[] = [
    {
      ...countStat('API retries', now.apiErrors, before?.apiErrors),
      note: `at least ${formatPercent(now.apiErrors / attempts)} of ${countOf(attempts, 'attempt')} failed`,
      ...(now.apiErrors === 0 && { value: 'None recorded', note: `in ${countOf(attempts, 'attempt')}` }),
      method:
        'Attempts that the API failed. The client tries again after nearly all of them; the last of a series that it gave up on is counted too. Session files leave many out, and Gemini CLI’s hold none: telemetry adds them.',
      href: sessions('api-error'),
    },
    {
      label: 'Permission prompts per task',
      value: now.permissionPromptsPerTask?.toFixed(2) ?? 'Unknown',
      note:
        tasks > 0 ? `${countOf(prompts, 'prompt')} in ${countOf(tasks, 'task')}` : 'needs Claude Code’s session files',
      method:
        'The times a person was asked to allow a call, divided by the prompts that they gave, in Claude Code sessions whose files were read. It is a lower bound: older versions’ files show only refusals.',
      change: relativeChange(now.permissionPromptsPerTask, before?.permissionPromptsPerTask),
      href: sessions('permission-prompt'),
    },
    {
      label: 'Cap hits',
      value: orUnknown(now.capHits, formatCount),
      note: now.capHits === null ? 'read only from Claude Code' : 'subagents and messages turned down',
      change: relativeChange(now.capHits, before?.capHits),
      href: sessions('cap-hit'),
    },
  ];
  return stats.map((stat) => ({ ...stat, better: 'down' }));
}

async function body(data: ReportData): Promise<ReactNode> {
  const { view } = data;
  const [reader, paging] = [sharedReader(), readPaging(view, 10)];
  const [now, before, limits] = await Promise.all([
    reader.interruptions(view.query),
    view.previous && reader.interruptions(view.previous),
    reader.planLimits(view.query, paging),
  ]);
  const most = maxOf(now.rows, ({ count }) => count);
  const columns: Column<Interruptions['rows'][number]>[] = [
    {
      title: 'What',
      cell: ({ kind, code, count }) => (
        <Name
          name={SIGNAL_LABELS[kind]}
          detail={code && (CODES.get(code) ?? code)}
          share={count / most}
          href={linkTo(view, '/sessions', { signal: code ? `${kind}:${code}` : kind })}
        />
      ),
    },
    { title: 'Times', cell: (row) => formatCount(row.count) },
    { title: 'Sessions', cell: (row) => formatCount(row.sessions) },
  ];
  return (
    <>
      <Stats stats={statsOf(data, now, before)} />
      <Card title="What held the agents up">
        {now.rows.length === 0 ? (
          <Nothing>No API error, permission prompt or cap hit was recorded.</Nothing>
        ) : (
          <Table
            narrow
            label="Interruptions"
            columns={columns}
            rows={now.rows}
            rowKey={(row) => `${row.kind} ${row.code}`}
          />
        )}
      </Card>
      <PlanLimits view={view} limits={limits} paging={paging} />
    </>
  );
}

const INTERRUPTIONS: Report = {
  ...AGENTS_SECTION,
  path: '/agents/interruptions',
  question: 'What holds the agents up?',
  costs: false,
  csv: () => ['interruptions'],
  body,
};

export default function InterruptionsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(INTERRUPTIONS, props);
}
