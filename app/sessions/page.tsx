import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { SessionRow } from '@/lib/core/answers';
import { countOf, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { evidenceIn } from '@/lib/core/sessions/evidence';
import { SESSION_ORDERS, type SessionOrder } from '@/lib/core/sessions/markers';
import {
  COMPACTIONS,
  COST,
  describeSession,
  HIT_RATE,
  REQUESTS,
  sessionColumn,
  startedColumn,
  tokenColumn,
} from '../_components/report/columns';
import type { RouteProps } from '../_components/report/guard';
import { costStat, countStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { Card, Nothing } from '../_components/ui/card';
import { Text } from '../_components/ui/cells';
import { type Stat, Stats } from '../_components/ui/stats';
import { type Column, Table } from '../_components/ui/table';
import { Tabs } from '../_components/ui/tabs';
import { relativeChange } from '../_lib/change';
import { linkHere, linkToSession } from '../_lib/links';
import { formatCost } from '../_lib/measures';
import { readChoice, readPaging } from '../_lib/params';
import { evidenceParams, evidencePills } from './evidence';

export const metadata: Metadata = { title: 'Sessions' };

const PERSON: Column<SessionRow> = {
  title: 'Person',
  holds: 'text',
  minor: true,
  cell: (row) => <Text>{row.person ?? '–'}</Text>,
};

const LIST = 'list';
const ORDER_TITLES: Record<SessionOrder, string> = { cost: 'Costliest first', recent: 'Latest first' };

function linkToOrder({ view }: ReportData, order: SessionOrder): string {
  return linkHere(view, { sort: order === 'cost' ? null : order });
}

function costliestStat({ view, totals }: ReportData, row: SessionRow, hidden?: number): Stat {
  const share = shareOf(row.costUsd, totals.costUsd);
  return {
    label: hidden ? 'Your costliest session' : 'Costliest session',
    value: formatCost(row.costUsd, row),
    note: (share === null ? '' : `${formatPercent(share)} of the cost, `) + describeSession(row),
    href: linkToSession(view, row.session),
  };
}

async function loadStats(data: ReportData): Promise<Stat[]> {
  const { view, totals, before } = data;
  const { rows, total, hidden } = await sharedReader().sessions(view.query, { limit: 1 });
  const earlier = view.previous && (await sharedReader().sessions(view.previous, { limit: 1 }));
  const mean = shareOf(totals.costUsd, total);
  const meanBefore = before && earlier && shareOf(before.costUsd, earlier.total);
  const byCost = `${linkToOrder(data, 'cost')}#${LIST}`;
  return [
    {
      ...countStat('Sessions', total, earlier?.total),
      note: `with ${countOf(totals.requests, 'request')}`,
      href: `${linkToOrder(data, 'recent')}#${LIST}`,
    },
    { ...costStat(totals, before), href: byCost },
    {
      label: 'Cost per session',
      value: formatCost(mean ?? 0, totals),
      note: `mean of ${countOf(total, 'session')}`,
      change: relativeChange(mean || null, meanBefore || null),
      better: 'down',
      href: byCost,
    },
    ...rows.map((row) => costliestStat(data, row, hidden)),
  ];
}

async function body(data: ReportData): Promise<ReactNode> {
  const { view } = data;
  const paging = readPaging(view, 25);
  const order = readChoice(view, 'sort', SESSION_ORDERS) ?? 'cost';
  const { rows, total, hidden } = await sharedReader().sessions(view.query, paging, evidenceIn(view.params), order);
  const tabs = SESSION_ORDERS.map((choice) => ({
    label: ORDER_TITLES[choice],
    href: linkToOrder(data, choice),
    current: choice === order,
  }));
  // The period's totals know nothing of tools and components, so they would describe other sessions than the list.
  const narrowed = evidencePills(view).length > 0;
  const columns: Column<SessionRow>[] = [
    sessionColumn(view, rows),
    COST,
    ...(new Set(rows.map((row) => row.person)).size > 1 ? [PERSON] : []),
    startedColumn(view),
    { title: 'Agents', minor: true, cell: (row) => formatCount(row.threads) },
    REQUESTS,
    { ...HIT_RATE, minor: true },
    tokenColumn('Peak context', (row) => row.peakTokens, true),
    { ...COMPACTIONS, minor: true },
  ];
  return (
    <>
      {!narrowed && <Stats stats={await loadStats(data)} />}
      <Card
        id={LIST}
        title={countOf(total, narrowed ? 'matching session' : 'session')}
        actions={<Tabs label="Order" tabs={tabs} />}
        note="Each row counts only the requests within the period and filters. Open one to see all of it."
      >
        {total === 0 ? (
          <Nothing>No session matches. Remove a filter or widen the period.</Nothing>
        ) : (
          <Table
            label="Sessions"
            columns={columns}
            rows={rows}
            rowKey={(row) => row.session}
            pager={{ place: view, paging, total, hidden }}
          />
        )}
      </Card>
    </>
  );
}

const SESSIONS: Report = {
  path: '/sessions',
  title: 'Sessions',
  question: 'Which sessions cost the most?',
  costs: true,
  csv: (view) => ['sessions', evidenceParams(view)],
  pills: evidencePills,
  body,
};

export default function SessionsPage(props: RouteProps): Promise<ReactNode> {
  return renderReport(SESSIONS, props);
}
