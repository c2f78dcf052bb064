import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { UsageRow } from '@/lib/core/answers';
import { COST, HIT_RATE, REQUESTS, shareColumn, tokenColumn } from '../_components/report/columns';
import { groupCard } from '../_components/report/group-card';
import type { RouteProps } from '../_components/report/guard';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { GROUPINGS, type Grouping, keysOf } from '../_lib/labels';
import { promptTokens } from '../_lib/measures';
import { readChoice } from '../_lib/params';
import type { View } from '../_lib/view';
import { homePages } from '../(overview)/section';

export const metadata: Metadata = { title: 'Breakdown' };

function groupingOf(view: View): Grouping {
  return readChoice(view, 'by', keysOf(GROUPINGS)) ?? 'project';
}

async function body({ view, totals }: ReportData): Promise<ReactNode> {
  const columns = [
    REQUESTS,
    HIT_RATE,
    tokenColumn<UsageRow>('Prompt tokens', promptTokens, true),
    tokenColumn<UsageRow>('Output tokens', (row) => row.outputTokens, true),
    COST,
    shareColumn(totals),
  ];
  return groupCard({ view, subject: 'Cost', by: groupingOf(view), choices: keysOf(GROUPINGS), columns });
}

const BREAKDOWN: Report = {
  path: '/breakdown',
  title: 'Overview',
  question: 'Where did the money go?',
  costs: true,
  compares: false,
  csv: (view) => ['usage', { by: groupingOf(view) }],
  body,
};

export default async function BreakdownPage(props: RouteProps): Promise<ReactNode> {
  return renderReport({ ...BREAKDOWN, subPages: await homePages() }, props);
}
