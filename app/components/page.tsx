import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ComponentRow, Components, Retirement, Verdict } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { byUrgency, isFolded, savingOnOffer, VERDICTS } from '@/lib/core/components/verdicts';
import { countOf, formatCount, formatPercent } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import { COMPONENT_KINDS } from '@/lib/core/vocabulary';
import type { Pill } from '../_components/filters/pills';
import type { RouteProps } from '../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { Card, Nothing } from '../_components/ui/card';
import { Hint } from '../_components/ui/hint';
import { Footnote } from '../_components/ui/message';
import { type Stat, Stats } from '../_components/ui/stats';
import { Tabs } from '../_components/ui/tabs';
import { KIND_LABELS } from '../_lib/labels';
import { linkHere, linkTo } from '../_lib/links';
import { readChoice, readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { ComponentTable } from './component-table';
import { FlagList } from './flag-list';
import { about, REALISED_METHOD, RENT_METHOD, SAVING_METHOD, VERDICT_LABELS } from './parts';
import { COMPONENT_PAGES } from './sub-pages';

export const metadata: Metadata = { title: 'Components' };

function statsOf({ view, totals }: ReportData, { rows, rentUsd }: Components, retired: Retirement[]): Stat[] {
  const flagStat = (verdict: Verdict): Stat => ({
    label: VERDICT_LABELS[verdict],
    value: formatCount(rows.filter((row) => row.verdict === verdict && row.needsDecision).length),
    href: linkHere(view, { verdict }),
  });
  const saving = savingOnOffer(rows);
  return [
    {
      ...flagStat('may-delete'),
      note: saving > 0 ? `saves ${about(saving)} a month` : 'awaiting a decision',
      method: SAVING_METHOD,
    },
    { ...flagStat('review'), note: 'for a person to judge' },
    {
      label: 'Rent',
      value: about(rentUsd),
      note:
        totals.costUsd > 0
          ? `${formatPercent(Math.min(rentUsd / totals.costUsd, 1))} of the cost in this period`
          : null,
      method: RENT_METHOD,
    },
    {
      label: 'Saved by removals',
      value: about(sumOf(retired, ({ savedInPeriodUsd }) => savedInPeriodUsd)),
      note: `in this period, from ${countOf(retired.length, 'retirement')}`,
      method: REALISED_METHOD,
      href: linkTo(view, '/components/decisions'),
    },
  ];
}

function whyNoFlags({ rows, sessionsWithListings }: Components): string {
  if (sessionsWithListings === 0)
    return 'None of these sessions recorded what it loaded. Older clients and telemetry do not.';
  const waiting = rows.filter((row) => row.verdict === 'not-enough-evidence' && !row.gone && !isFolded(row)).length;
  return `Nothing needs a decision.${waiting > 0 ? ` There is not yet enough evidence on ${countOf(waiting, 'component')}.` : ''}`;
}

function Everything({ view, rows }: { view: View; rows: ComponentRow[] }): ReactNode {
  const kind = readChoice(view, 'kind', COMPONENT_KINDS);
  const server = view.params.get('server');
  const shown = rows.filter((row) => {
    if (server) return row.kind === 'mcp-tool' && mcpServerOf(row.name) === server;
    return (!kind || row.kind === kind) && (kind === 'mcp-tool' || !isFolded(row));
  });
  const [own, builtIn] = [shown.filter((row) => !row.builtIn), shown.filter((row) => row.builtIn)];
  const tabs = [undefined, ...COMPONENT_KINDS.filter((name) => rows.some((row) => row.kind === name))].map((name) => ({
    label: name ? KIND_LABELS[name].many : 'All',
    href: linkHere(view, { kind: name ?? null, server: null }),
    current: name === (server ? 'mcp-tool' : kind),
  }));
  const note = (
    <>
      Use and rent in this period. Tokens and rent are estimates
      <Hint about="Tokens and rent">{RENT_METHOD}</Hint>
    </>
  );
  return (
    <>
      <Card title="Your components" note={note} actions={<Tabs label="Kind" tabs={tabs} />}>
        {own.length === 0 ? (
          <Nothing>These sessions recorded none of your own.</Nothing>
        ) : (
          <ComponentTable label="Your components" view={view} rows={own} paging={readPaging(view, 25)} />
        )}
      </Card>
      {builtIn.length > 0 && (
        <Card title="Built in" note="These ship with the client, so you cannot remove them.">
          <ComponentTable label="Built in" view={view} rows={builtIn} paging={readPaging(view, 5, 'builtInPage')} />
        </Card>
      )}
    </>
  );
}

async function body(data: ReportData): Promise<ReactNode> {
  const { view } = data;
  const reader = sharedReader();
  const [components, retired] = [await reader.components(view.query), await reader.retirements(view.query)];
  const verdict = readChoice(view, 'verdict', VERDICTS);
  const rows = components.rows.filter((row) => !verdict || row.verdict === verdict).sort(byUrgency);
  const flags = rows.filter(({ needsDecision }) => needsDecision);
  return (
    <>
      <Stats stats={statsOf(data, components, retired.rows)} />
      <Card title="Needs a decision" note="Judged on the whole team’s history, whatever the period and filters.">
        {flags.length === 0 ? (
          <Nothing>{whyNoFlags(components)}</Nothing>
        ) : (
          <FlagList place={view} flags={flags} paging={readPaging(view, 6, 'flagPage')} />
        )}
      </Card>
      <Everything view={view} rows={rows} />
      <Footnote>
        {formatCount(components.sessionsWithListings)} of {countOf(components.sessions, 'session')} recorded what they
        loaded. Missing data is never non-use. Harnessmeter deletes nothing itself.
      </Footnote>
    </>
  );
}

const COMPONENTS: Report = {
  path: '/components',
  title: 'Components',
  question: 'Which parts of the harness no longer earn their tokens?',
  compares: false,
  csv: () => ['components'],
  subPages: COMPONENT_PAGES,
  pills: (view) => {
    const [server, verdict] = [view.params.get('server'), readChoice(view, 'verdict', VERDICTS)];
    const pills: Pill[] = [];
    if (server) pills.push({ label: 'MCP server', value: server, removal: { server: null } });
    if (verdict) pills.push({ label: 'Verdict', value: VERDICT_LABELS[verdict], removal: { verdict: null } });
    return pills;
  },
  body,
};

export default function ComponentsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(COMPONENTS, props);
}
