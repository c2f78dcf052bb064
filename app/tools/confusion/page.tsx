import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { Confusion } from '@/lib/core/answers';
import { countOf, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { formatPartlyPriced } from '@/lib/core/partial-costs';
import { sharedReader } from '@/lib/core/reader';
import { UNSEEN_CONFUSION } from '@/lib/core/tools/confusion-labels';
import type { RouteProps } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { Columns } from '../../_components/ui/card';
import { Message } from '../../_components/ui/message';
import { type Stat, Stats } from '../../_components/ui/stats';
import { pointChange, relativeChange } from '../../_lib/change';
import { linkTo } from '../../_lib/links';
import { orUnknown } from '../../_lib/measures';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { TOOL_PAGES } from '../sub-pages';
import { Matrix } from './matrix';
import { OverlapTable } from './overlap-table';
import { ByModel, ByToolsLoaded } from './rates';
import { SignalTable } from './signal-table';

export const metadata: Metadata = { title: 'Tool confusion' };

const rateOf = ({ totals, judgedCalls }: Confusion): number | null => shareOf(totals.count, judgedCalls);
const percentOr = (share: number | null): string => orUnknown(share, formatPercent);

function statsOf(view: View, confusion: Confusion, before: Confusion | null): Stat[] {
  const { totals, calls, judgedCalls, comparedCalls } = confusion;
  const href = linkTo(view, '/sessions', { confusion: 'any' });
  const usualErrors = shareOf(totals.errorsAfterOtherCalls, calls - totals.count);
  const stats: Stat[] = [
    {
      ...countStat('Confused calls', totals.count, before?.totals.count),
      note: 'a lower bound',
      method: `An error is not confusion: a failing test is ordinary work. ${UNSEEN_CONFUSION}`,
    },
    {
      label: 'Confusion rate',
      value: percentOr(rateOf(confusion)),
      note: `of ${countOf(judgedCalls, 'call')}`,
      method: `Four of the signals need the session’s file, which was read for ${formatCount(comparedCalls)} of these calls.`,
      change: pointChange(rateOf(confusion), before && rateOf(before)),
    },
    {
      label: 'Wasted requests',
      value: formatPartlyPriced(totals.wastedCostUsd, totals.unpriced, totals.count),
      note: totals.unpriced > 0 ? `${countOf(totals.unpriced, 'call')} without a price` : 'API-equivalent',
      method: 'Each confused call’s share of the request that made it. A shell command that worked wasted nothing.',
      change: relativeChange(totals.wastedCostUsd, before?.totals.wastedCostUsd),
    },
    {
      label: 'Errors that followed',
      value: formatCount(totals.errorsAfter),
      note:
        totals.count > 0 &&
        `${formatPercent(totals.errorsAfter / totals.count)} of next replies; usually ${percentOr(usualErrors).toLowerCase()}`,
      method:
        'Confused calls after which the same agent’s next reply made a call that ended in an error, beside that share for all other calls.',
    },
  ];
  return stats.map((stat) => ({ ...stat, href, better: 'down' }));
}

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [confusion, before, overlaps] = await Promise.all([
    reader.confusion(view.query),
    view.previous && reader.confusion(view.previous),
    reader.toolOverlaps(view.query),
  ]);
  if (confusion.calls === 0) return <Message title="No tool calls">These requests called no tools.</Message>;
  if (confusion.judgedCalls === 0) {
    return (
      <Message title="Confusion is unknown">
        Claude Code’s telemetry does not show it, and no session file was read for these{' '}
        {countOf(confusion.calls, 'call')}.
      </Message>
    );
  }
  return (
    <>
      <Stats stats={statsOf(view, confusion, before?.judgedCalls ? before : null)} />
      <SignalTable view={view} signals={confusion.signals} />
      <Matrix view={view} rows={confusion.rows} />
      <Columns>
        <ByToolsLoaded rates={confusion.byToolsLoaded} />
        <ByModel view={view} rates={confusion.byModel} />
      </Columns>
      <OverlapTable view={view} rows={overlaps.rows} paging={readPaging(view, 10)} />
    </>
  );
}

const CONFUSION: Report = {
  path: '/tools/confusion',
  title: 'Tools',
  question: 'Where does the model pick the wrong tool, and what does that cost?',
  costs: true,
  csv: () => ['confusion'],
  subPages: TOOL_PAGES,
  body,
};

export default function ConfusionPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(CONFUSION, props);
}
