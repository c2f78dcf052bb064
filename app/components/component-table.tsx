import type { ReactNode } from 'react';
import type { ComponentRow } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { componentKey } from '@/lib/core/components/names';
import { describeDecision } from '@/lib/core/components/verdicts';
import { formatCompact, formatDuration } from '@/lib/core/format';
import { Count } from '../_components/report/columns';
import { Name, Unknown } from '../_components/ui/cells';
import { type Column, Table } from '../_components/ui/table';
import { formatMoment } from '../_lib/dates';
import { KIND_LABELS } from '../_lib/labels';
import type { Paging } from '../_lib/params';
import type { View } from '../_lib/view';
import { about, BLANK, linkToComponent, linkToSessions, VerdictBadge } from './parts';

const USE_UNSEEN = <Unknown why="Transcripts do not show when this is used">Not visible</Unknown>;
const LOADING_UNSEEN = <Unknown why="These transcripts do not show this being loaded">Not recorded</Unknown>;

const VERDICT: Column<ComponentRow> = {
  title: 'Verdict',
  holds: 'text',
  cell: (row) => (
    <span title={row.summary}>
      <VerdictBadge {...row} /> {row.decision && <small className="muted">{describeDecision(row.decision)}</small>}
    </span>
  ),
};
const HOOK_COLUMNS: Column<ComponentRow>[] = [
  { title: 'Firings', minor: true, cell: ({ firings }) => (firings === null ? BLANK : <Count value={firings} />) },
  { title: 'Blocks', cell: ({ blocks }) => (blocks === null ? BLANK : <Count value={blocks} />) },
  { title: 'Time added', minor: true, cell: ({ addedMs }) => (addedMs === null ? BLANK : formatDuration(addedMs)) },
];

interface Props {
  label: string;
  view: View;
  rows: ComponentRow[];
  paging: Paging;
}

export function ComponentTable({ label, view, rows, paging }: Props): ReactNode {
  const listed: Column<ComponentRow>[] = [
    {
      title: 'Sessions loaded',
      minor: true,
      cell: (row) =>
        row.sessionsLoaded ? (
          <Count value={row.sessionsLoaded} href={linkToSessions(view, row, true)} />
        ) : (
          LOADING_UNSEEN
        ),
    },
    {
      title: 'Sessions used',
      cell: (row) =>
        row.sessionsUsed === null ? (
          USE_UNSEEN
        ) : (
          <Count value={row.sessionsUsed} href={linkToSessions(view, row, false)} />
        ),
    },
    {
      title: 'Tokens a request',
      minor: true,
      cell: ({ tokensPerRequest: tokens }) => (tokens === null ? BLANK : `≈ ${formatCompact(tokens)}`),
    },
  ];
  const columns: Column<ComponentRow>[] = [
    {
      title: 'Component',
      cell: (row) => <Name name={row.name} detail={KIND_LABELS[row.kind].one} href={linkToComponent(view, row)} />,
    },
    ...(rows.every(({ builtIn }) => builtIn) ? [] : [VERDICT]),
    {
      title: 'Last used',
      holds: 'text',
      minor: true,
      cell: ({ lastUsedAt }) => (lastUsedAt ? formatMoment(lastUsedAt, view.query.tz) : BLANK),
    },
    ...(rows.every(({ kind }) => kind === 'hook') ? HOOK_COLUMNS : listed),
    { title: 'Rent', cell: ({ rentUsd }) => (rentUsd === null ? BLANK : about(rentUsd)) },
  ];
  return (
    <Table
      label={label}
      columns={columns}
      rows={pageOf(rows, paging)}
      rowKey={componentKey}
      pager={{ place: view, paging, total: rows.length }}
    />
  );
}
