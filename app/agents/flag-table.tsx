import type { ReactNode } from 'react';
import { FLAGS, formatAvoidable } from '@/lib/core/agents/flags';
import type { AgentFlag } from '@/lib/core/answers';
import { formatMoney } from '@/lib/core/format';
import { describeSession } from '../_components/report/columns';
import { Name, Text } from '../_components/ui/cells';
import type { PagerProps } from '../_components/ui/pager';
import { type Column, Table } from '../_components/ui/table';
import { formatMoment } from '../_lib/dates';
import { linkToMoment } from '../sessions/moment-link';

/** Flags of several sessions say whose they are by their project. */
type Row = AgentFlag & { project?: string | null };

export function FlagTable({ rows, pager, zone }: { rows: Row[]; pager: PagerProps; zone: string }): ReactNode {
  const name = (row: Row): ReactNode => (
    <Name
      name={FLAGS[row.kind].label}
      detail={FLAGS[row.kind].describe(row.amount)}
      href={linkToMoment(pager.place, row)}
    />
  );
  const session: Column<Row> = {
    title: 'Session',
    holds: 'text',
    cell: ({ session, project = null }) => <Text>{describeSession({ session, project })}</Text>,
  };
  const columns: Column<Row>[] = [
    { title: 'Flag', cell: name },
    { title: 'Agent', holds: 'text', cell: (row) => <Text>{row.agent}</Text> },
    ...(rows.some((row) => 'project' in row) ? [session] : []),
    { title: 'Began', holds: 'text', minor: true, cell: (row) => formatMoment(row.at, zone) },
    { title: 'Cost', cell: (row) => formatMoney(row.costUsd) },
    { title: 'Avoidable, est.', cell: formatAvoidable },
  ];
  return <Table label="Flags" columns={columns} rows={rows} rowKey={(_, index) => `${index}`} pager={pager} />;
}

export const AVOIDABLE_METHOD = `${Object.values(FLAGS)
  .flatMap(({ label, estimate }) => (estimate ? [`${label}: ${estimate}`] : []))
  .join(' ')} No request counts twice.`;
