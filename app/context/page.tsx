import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ContextPeaks, ThreadRow } from '@/lib/core/answers';
import { ceilingOf, describeOccupancy, describePeakRange, parsePeakRange, peakParam } from '@/lib/core/context/size';
import { formatCompact } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import type { Pill } from '../_components/filters/pills';
import { describeSession } from '../_components/report/columns';
import type { RouteProps } from '../_components/report/guard';
import { compactionStat, countStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { ThreadOccupancy } from '../_components/threads/thread-occupancy';
import { ButtonLink } from '../_components/ui/button';
import { type Stat, Stats } from '../_components/ui/stats';
import { relativeChange } from '../_lib/change';
import { linkHere, linkTo, linkToSession } from '../_lib/links';
import { readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { PeakHistogram } from './peak-histogram';
import { CONTEXT_SECTION } from './section';
import { ThreadTable } from './thread-table';

export const metadata: Metadata = { title: 'Context' };

function peakStat(view: View, fullest: ThreadRow | undefined, before: ThreadRow | undefined): Stat {
  const label = currentVisit().limited ? 'Your highest peak' : 'Highest peak';
  if (!fullest) return { label, value: 'Unknown' };
  return {
    label,
    value: `${formatCompact(fullest.peakTokens)} tokens`,
    note: describeOccupancy(fullest.peakTokens, ceilingOf(fullest)),
    change: relativeChange(fullest.peakTokens, before?.peakTokens),
    href: linkToSession(view, fullest.session, fullest.thread),
  };
}

/** It leads to the threads from the median down. */
function medianStat(view: View, { medianTokens, p90Tokens }: ContextPeaks, before: ContextPeaks | null): Stat {
  const label = 'Median peak';
  if (medianTokens === null || p90Tokens === null) return { label, value: 'Unknown' };
  return {
    label,
    value: `${formatCompact(medianTokens)} tokens`,
    note: `9 in 10 threads stay within ${formatCompact(p90Tokens)}`,
    change: relativeChange(medianTokens, before?.medianTokens),
    href: linkHere(view, { peak: peakParam({ fromTokens: 0, toTokens: medianTokens + 1 }) }),
  };
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const { query, previous } = view;
  const [paging, range] = [readPaging(view, 10), parsePeakRange(view.params)];
  const [threads, fullest, fullestBefore, peaks, peaksBefore, compactions, compactionsBefore] = await Promise.all([
    reader.context(query, paging, range),
    paging.offset > 0 || range ? reader.context(query, { limit: 1 }) : null,
    previous && reader.context(previous, { limit: 1 }),
    reader.contextPeaks(query),
    previous && reader.contextPeaks(previous),
    reader.compactions(query, { limit: 1 }),
    previous && reader.compactions(previous, { limit: 1 }),
  ]);
  const occupancies = await reader.occupancy(threads.rows.map((row) => row.thread));
  const selected = threads.rows.find((row) => row.thread === view.params.get('thread')) ?? threads.rows[0];
  const stats: Stat[] = [
    peakStat(view, (fullest ?? threads).rows[0], fullestBefore?.rows[0]),
    medianStat(view, peaks, peaksBefore),
    {
      ...countStat('Threads', peaks.threads, peaksBefore?.threads),
      note: 'main threads, subagents and teammates',
      href: linkTo(view, '/sessions'),
    },
    { ...compactionStat(compactions, compactionsBefore), href: linkTo(view, '/context/compactions') },
  ];
  return (
    <>
      <Stats stats={stats}>{peaks.threads > 0 && <PeakHistogram view={view} peaks={peaks} />}</Stats>
      {selected && (
        <ThreadOccupancy
          title={`${selected.agent} in ${describeSession(selected)}`}
          thread={selected}
          occupancies={occupancies}
          zone={query.tz}
          actions={<ButtonLink href={linkToSession(view, selected.session, selected.thread)}>Open session</ButtonLink>}
        />
      )}
      <ThreadTable view={view} threads={threads} occupancies={occupancies} selected={selected} paging={paging} />
    </>
  );
}

function pills({ params }: View): Pill[] {
  const range = parsePeakRange(params);
  return range ? [{ label: 'Peak', value: describePeakRange(range), removal: { peak: null } }] : [];
}

const CONTEXT: Report = {
  ...CONTEXT_SECTION,
  path: '/context',
  question: 'How full do the agents’ contexts get?',
  csv: ({ params }) => ['context', { peak: params.get('peak') }],
  pills,
  body,
};

export default function ContextPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(CONTEXT, props);
}
