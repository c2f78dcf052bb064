import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FLAG_KINDS, FLAGS } from '@/lib/core/agents/flags';
import { sumOf } from '@/lib/core/collections';
import { countOf, formatMoney } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import type { RouteProps } from '../../_components/report/guard';
import { countStat } from '../../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../../_components/report/report';
import { ButtonLink } from '../../_components/ui/button';
import { Card, Nothing } from '../../_components/ui/card';
import { Hint } from '../../_components/ui/hint';
import { type Stat, Stats } from '../../_components/ui/stats';
import { linkHere, linkTo } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import { AVOIDABLE_METHOD, FlagTable } from '../flag-table';
import { AGENTS_SECTION } from '../section';

export const metadata: Metadata = { title: 'Agent flags' };

async function body({ view }: ReportData): Promise<ReactNode> {
  const reader = sharedReader();
  const [chosen, paging] = [readChoice(view, 'flag', FLAG_KINDS), readPaging(view, 20)];
  const { rows, total, hidden, kinds } = await reader.agentFlags(view.query, paging, chosen);
  const before = view.previous && (await reader.agentFlags(view.previous, { limit: 0 })).kinds;
  const stats = kinds.map(
    ({ kind, count, sessions, avoidableCostUsd }, index): Stat => ({
      ...countStat(FLAGS[kind].label, count, before?.[index]?.count),
      note: `${countOf(sessions, 'session')}${avoidableCostUsd ? `, ~${formatMoney(avoidableCostUsd)} avoidable` : ''}`,
      method: FLAGS[kind].rule,
      better: 'down',
      href: linkHere(view, { flag: kind === chosen ? null : kind }),
      current: kind === chosen,
    }),
  );
  const avoidable = formatMoney(sumOf(kinds, ({ avoidableCostUsd }) => avoidableCostUsd ?? 0));
  const note = (
    <>
      {chosen
        ? `${FLAGS[chosen].rule} ${FLAGS[chosen].advice}`
        : `An estimated ${avoidable} was avoidable. Pick a kind to see what to change.`}
      <Hint about="Avoidable cost">{AVOIDABLE_METHOD}</Hint>
    </>
  );
  const sessions = chosen && total > 0 && (
    <ButtonLink look="inline" href={linkTo(view, '/sessions', { flag: chosen })}>
      Their sessions
    </ButtonLink>
  );
  return (
    <>
      <Stats stats={stats} />
      <Card title={chosen ? FLAGS[chosen].label : 'All flags'} note={note} actions={sessions}>
        {total === 0 ? (
          <Nothing>Nothing is flagged in this period. A main thread’s loops show only in its session file.</Nothing>
        ) : (
          <FlagTable rows={rows} pager={{ place: view, paging, total, hidden }} zone={view.query.tz} />
        )}
      </Card>
    </>
  );
}

const FLAGGED: Report = {
  ...AGENTS_SECTION,
  path: '/agents/flags',
  question: 'Where does the way agents work waste money?',
  csv: ({ params }) => ['agent-flags', { flag: params.get('flag') }],
  body,
};

export default function FlagsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(FLAGGED, props);
}
