import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ReuseMeasures } from '@/lib/core/answers';
import { countOf, formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { formatExtraCost } from '@/lib/core/partial-costs';
import { sharedReader } from '@/lib/core/reader';
import { TimeChart } from '../_components/charts/time-chart';
import { Count, tokenColumn } from '../_components/report/columns';
import type { RouteProps } from '../_components/report/guard';
import { hitRateStat } from '../_components/report/headline';
import { type Report, type ReportData, renderReport } from '../_components/report/report';
import { dimensionsOf, SPLIT_ANCHOR, SplitCard, splitOf } from '../_components/report/split-card';
import { Card } from '../_components/ui/card';
import { Unknown } from '../_components/ui/cells';
import { type Stat, Stats } from '../_components/ui/stats';
import type { Column } from '../_components/ui/table';
import { pointChange, relativeChange } from '../_lib/change';
import { linkHere, linkTo } from '../_lib/links';
import { orUnknown } from '../_lib/measures';
import { loadSeries, type Metric } from '../_lib/metrics';
import { readPaging } from '../_lib/params';
import type { Reading } from '../_lib/series';
import { CauseCard } from './cause-card';
import { CACHE_SECTION, savedStat } from './section';

export const metadata: Metadata = { title: 'Cache' };

const countMisses = ({ requests }: ReuseMeasures): string => countOf(requests, 'miss', 'misses');
const reuseOf = ({ reuseRate }: ReuseMeasures): string => orUnknown(reuseRate, formatPercent);

const extraOf = (row: ReuseMeasures): string => (row.comparedRequests > 0 ? formatExtraCost(row) : 'Unknown');

const MISS_COST: Metric = {
  label: 'Extra cost of misses',
  scale: 'money',
  idle: { value: 0, text: formatMoney(0) },
  async load(query, unit) {
    const { rows } = await sharedReader().cacheReuse(query, [unit]);
    const read = (row: ReuseMeasures): Reading => ({
      value: row.extraCostUsd,
      text: extraOf(row),
      note: `${countMisses(row)} in ${countOf(row.comparedRequests, 'request')}`,
    });
    return new Map(rows.map((row) => [row[unit] ?? '', read(row)]));
  },
};

function compared(column: Column<ReuseMeasures>): Column<ReuseMeasures> {
  const unknown = <Unknown why="No request had an earlier prompt to reuse" />;
  return { ...column, cell: (row) => (row.comparedRequests > 0 ? column.cell(row) : unknown) };
}

const COLUMNS: Column<ReuseMeasures>[] = [
  compared({ title: 'Extra cost', cell: formatExtraCost }),
  compared({ title: 'Misses', cell: (row) => <Count value={row.requests} /> }),
  compared({ title: 'Prefix reused', cell: reuseOf }),
  { title: 'Requests compared', cell: (row) => formatCount(row.comparedRequests) },
  compared(tokenColumn('Tokens missed', (row) => row.tokens, true)),
];

function statsOf(data: ReportData, now: ReuseMeasures, earlier?: ReuseMeasures): Stat[] {
  const { view, totals, before } = data;
  const share = totals.costUsd > 0 ? `, ${formatPercent(now.extraCostUsd / totals.costUsd)} of all cost` : '';
  const known = now.comparedRequests > 0;
  return [
    {
      label: 'Cost of misses',
      value: extraOf(now),
      note: known ? countMisses(now) + share : 'no request could be compared',
      method:
        'What tokens cost that a thread had already sent, and then wrote again or sent uncached, less what reading them would have cost at that request’s rates. First requests, compactions and rewinds are expected, and not counted.',
      change: relativeChange(known ? now.extraCostUsd : null, earlier?.comparedRequests ? earlier.extraCostUsd : null),
      better: 'down',
      href: linkTo(view, '/cache/misses'),
    },
    {
      label: 'Prefix reused',
      value: reuseOf(now),
      note: `over ${countOf(now.comparedRequests, 'request')}`,
      method:
        'Tokens read from the cache, divided by those that could have been. Unlike the hit rate, it is not lowered by new content or short threads, so anything under 100% is misses. Requests without cache counts are left out.',
      change: pointChange(now.reuseRate, earlier?.reuseRate),
      better: 'up',
      href: `${linkHere(view, { by: 'session' })}#${SPLIT_ANCHOR}`,
    },
    { ...hitRateStat(totals, before), href: linkTo(view, '/cache/hit-rate') },
    { ...savedStat(data), href: linkTo(view, '/cache/hit-rate') },
  ];
}

async function body(data: ReportData): Promise<ReactNode> {
  const { view } = data;
  const reader = sharedReader();
  const [by, paging] = [splitOf(view), readPaging(view, 10)];
  const [misses, reuse, earlier, series] = await Promise.all([
    reader.cacheMisses(view.query),
    reader.cacheReuse(view.query, dimensionsOf(by), paging),
    view.previous && reader.cacheReuse(view.previous, []),
    loadSeries(view, MISS_COST),
  ]);
  return (
    <>
      <Stats stats={statsOf(data, reuse.totals, earlier?.rows[0])} />
      {reuse.totals.comparedRequests > 0 && (
        <>
          <CauseCard view={view} misses={misses} />
          <Card title="Misses over time">
            <TimeChart {...series} />
          </Card>
        </>
      )}
      <SplitCard
        {...{ view, by, paging }}
        subject="Misses"
        columns={COLUMNS}
        list={reuse}
        measure={(row) => row.extraCostUsd}
        empty="No request here had cache counts."
      />
    </>
  );
}

const CAUSES: Report = {
  ...CACHE_SECTION,
  path: '/cache',
  question: 'What do cache misses cost, and why do they happen?',
  csv: (view) => ['cache-reuse', { by: `day,${splitOf(view)}` }],
  body,
};

export default function CachePage(props: RouteProps): Promise<ReactNode> {
  return renderReport(CAUSES, props);
}
