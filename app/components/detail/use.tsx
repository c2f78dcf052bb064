import type { ReactNode } from 'react';
import type { ComponentDetail } from '@/lib/core/answers';
import { bucketNamed, dayAt } from '@/lib/core/calendar';
import { pageOf } from '@/lib/core/collections';
import { countOf, formatCompact, formatCount, formatDuration, formatPercent } from '@/lib/core/format';
import { HIDDEN, NONE } from '@/lib/core/query';
import { TimeChart } from '../../_components/charts/time-chart';
import { Count } from '../../_components/report/columns';
import { Card } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { type Stat, Stats } from '../../_components/ui/stats';
import { type Column, Table } from '../../_components/ui/table';
import { formatInstant, formatMoment, formatPeriod } from '../../_lib/dates';
import { linkHere } from '../../_lib/links';
import { orUnknown } from '../../_lib/measures';
import { readPaging } from '../../_lib/params';
import { periodChanges } from '../../_lib/periods';
import type { SeriesPoint } from '../../_lib/series';
import type { View } from '../../_lib/view';
import { about, BLANK, linkToSessions, RENT_METHOD } from '../parts';

interface Props {
  view: View;
  detail: ComponentDetail;
}

function statsOf({ view, detail: { row } }: Props): Stat[] {
  const rent: Stat = {
    label: 'Rent',
    value: orUnknown(row.rentUsd, about),
    note: 'in this period',
    method: RENT_METHOD,
  };
  if (row.kind === 'hook') {
    const href = linkToSessions(view, row, false);
    return [
      { label: 'Firings', value: orUnknown(row.firings, formatCount), note: 'that left a trace', href },
      { label: 'Blocks', value: orUnknown(row.blocks, formatCount) },
      { label: 'Time added', value: orUnknown(row.addedMs, formatDuration) },
      rent,
    ];
  }
  return [
    {
      label: 'Sessions loaded',
      value: orUnknown(row.sessionsLoaded, formatCount),
      href: linkToSessions(view, row, true),
    },
    {
      label: 'Sessions used',
      value: orUnknown(row.sessionsUsed, formatCount),
      note: row.lastUsedAt && `last on ${formatMoment(row.lastUsedAt, view.query.tz)}`,
      href: row.sessionsUsed ? linkToSessions(view, row, false) : undefined,
    },
    { label: 'Tokens a request', value: orUnknown(row.tokensPerRequest, (tokens) => `≈ ${formatCompact(tokens)}`) },
    rent,
  ];
}

function pointsOf({ view, detail }: Props): SeriesPoint[] {
  const { tz } = view.query;
  return detail.weeks.map(({ week, sessions, used }) => {
    const { start, end } = bucketNamed(week, 'week', tz);
    const days = { from: dayAt(start, tz), to: dayAt(end - 1, tz) };
    return {
      value: sessions > 0 ? used : null,
      text: `${formatCount(used)} of ${countOf(sessions, 'session')}`,
      tick: formatInstant(start, 'day', tz),
      title: formatPeriod(days),
      href: linkHere(view, periodChanges(days)),
      running: view.now < end,
      previous: null,
    };
  });
}

const showsUse = ({ cases, weeks }: ComponentDetail): boolean =>
  weeks.some(({ used }) => used > 0) || !cases.some(({ unobservable }) => unobservable);

export function UseStats(props: Props): ReactNode {
  const { weeks, row } = props.detail;
  const label = row.kind === 'hook' ? 'Sessions with an intervention' : 'Sessions that used it';
  return (
    <Stats stats={statsOf(props)}>
      {weeks.length > 1 && weeks.some(({ used }) => used > 0) && (
        <TimeChart label={label} scale="count" unit="week" points={pointsOf(props)} />
      )}
    </Stats>
  );
}

export function People({ view, detail }: Props): ReactNode {
  const { row, people } = detail;
  if (people.length === 0 || !showsUse(detail)) return null;
  const columns: Column<ComponentDetail['people'][number]>[] = [
    {
      title: 'Person',
      cell: ({ person }) => <Name name={person ?? NONE} href={linkToSessions(view, row, true, person ?? NONE)} />,
    },
    {
      title: 'Last used',
      minor: true,
      holds: 'text',
      cell: ({ lastUsedAt: at }) => (at ? formatMoment(at, view.query.tz) : BLANK),
    },
    { title: 'Sessions', cell: ({ sessions }) => formatCount(sessions) },
    {
      title: 'Used in',
      cell: ({ person, used }) => (
        <Count value={used} href={person === HIDDEN ? undefined : linkToSessions(view, row, false, person ?? NONE)} />
      ),
    },
    { title: 'Rate', cell: ({ sessions, used }) => formatPercent(used / sessions) },
  ];
  const paging = readPaging(view, 10);
  return (
    <Card title="By person" note="The sessions in this period that count as evidence.">
      <Table
        label="By person"
        columns={columns}
        rows={pageOf(people, paging)}
        rowKey={({ person }) => person ?? NONE}
        pager={{ place: view, paging, total: people.length }}
      />
    </Card>
  );
}
