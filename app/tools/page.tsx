import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ToolCounts } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatCount, formatPercent } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import type { ToolOutcome } from '@/lib/core/vocabulary';
import { MixBar } from '../_components/charts/mix-bar';
import { Legend } from '../_components/charts/parts';
import type { RouteProps } from '../_components/report/guard';
import { countStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { Message } from '../_components/ui/message';
import { type Stat, Stats } from '../_components/ui/stats';
import { pointChange } from '../_lib/change';
import { keysOf, OUTCOME_LABELS } from '../_lib/labels';
import { linkTo } from '../_lib/links';
import { orUnknown } from '../_lib/measures';
import { readChoice, readPaging } from '../_lib/params';
import { errorRate, finishedCalls, OUTCOME_COLORS } from './outcomes';
import { TOOL_PAGES } from './sub-pages';
import { ToolTable } from './tool-table';

export const metadata: Metadata = { title: 'Tools' };

const STOPS: ToolOutcome[] = ['denied', 'blocked', 'interrupted'];
const ERRORS: ToolOutcome[] = ['failed', 'invalidInput', 'unknownTool', ...STOPS];

const stopped = ({ outcomes }: ToolCounts): number => sumOf(STOPS, (outcome) => outcomes[outcome]);

function commonest({ outcomes }: ToolCounts, among: ToolOutcome[]): ToolOutcome {
  return among.reduce((most, outcome) => (outcomes[outcome] > outcomes[most] ? outcome : most));
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [{ rows, totals }, earlier] = await Promise.all([
    reader.tools(view.query),
    view.previous && reader.tools(view.previous),
  ]);
  if (totals.calls === 0) return <Message title="No tool calls">These requests called no tools.</Message>;

  const before = earlier?.totals;
  const rate = errorRate(totals);
  const stats: Stat[] = [
    {
      ...countStat('Calls', totals.calls, before?.calls),
      note: `to ${countOf(rows.length, 'tool')}`,
      href: linkTo(view, '/sessions'),
    },
    {
      label: 'Error rate',
      value: orUnknown(rate, formatPercent),
      note: `over ${countOf(finishedCalls(totals), 'finished call')}`,
      method:
        'Calls that ended in anything but success, divided by calls with a result. An error is not always a mistake: a failing test is ordinary work.',
      change: pointChange(rate, before && errorRate(before)),
      better: 'down',
      href: linkTo(view, '/sessions', { outcome: commonest(totals, ERRORS) }),
    },
    {
      ...countStat('Failed', totals.outcomes.failed, before?.outcomes.failed),
      note: 'ran and reported an error',
      better: 'down',
      href: linkTo(view, '/sessions', { outcome: 'failed' }),
    },
    {
      ...countStat('Stopped', stopped(totals), before && stopped(before)),
      note: 'denied, blocked or interrupted',
      method: 'A person or a permission rule denies a call, a hook blocks it, and a person interrupts it as it runs.',
      href: linkTo(view, '/sessions', { outcome: commonest(totals, STOPS) }),
    },
  ];
  const outcomes = keysOf(OUTCOME_LABELS).filter((outcome) => totals.outcomes[outcome] > 0);
  const parts = outcomes.map((outcome) => ({
    label: OUTCOME_LABELS[outcome],
    value: totals.outcomes[outcome],
    detail: formatCount(totals.outcomes[outcome]),
    color: OUTCOME_COLORS[outcome],
  }));
  const sort = readChoice(view, 'sort', ['calls', 'errors']) ?? 'calls';
  return (
    <>
      <Stats stats={stats}>
        <MixBar large parts={parts} />
        <Legend items={parts} />
      </Stats>
      <ToolTable view={view} rows={rows} outcomes={outcomes} sort={sort} paging={readPaging(view, 25)} />
    </>
  );
}

const TOOLS: Report = {
  path: '/tools',
  title: 'Tools',
  question: 'Which tools go wrong, and how?',
  csv: () => ['tools'],
  subPages: TOOL_PAGES,
  body,
};

export default function ToolsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(TOOLS, props);
}
