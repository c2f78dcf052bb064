import type { ReactNode } from 'react';
import { describeLimit } from '@/lib/core/alerts/plan-windows';
import type { Coverage, CoverageRow } from '@/lib/core/answers';
import { countOf, formatCount, formatMoney, formatPercent } from '@/lib/core/format';
import { CHANNEL_LABELS, clientLabel } from '@/lib/core/labels';
import { Link } from '../_components/shell/navigation';
import { Badge } from '../_components/ui/badge';
import { Card } from '../_components/ui/card';
import { type Column, Table } from '../_components/ui/table';
import { formatMoment } from '../_lib/dates';
import styles from './sources.module.css';

type Itemised = Coverage['itemised'][number];
type Refused = Coverage['refused'][number];
type PlanLimit = Coverage['planLimits'][number];

export function describeItemised({ sessions, reportedUsd, notItemisedUsd }: Itemised): string {
  const share = reportedUsd > 0 ? formatPercent(1 - notItemisedUsd / reportedUsd) : 'All';
  const rest = notItemisedUsd >= 0.005 ? ` The other ${formatMoney(notItemisedUsd)} is in no total here.` : '';
  return `${share} of the client’s own total of ${formatMoney(reportedUsd)} is itemised, over ${countOf(sessions, 'session')} that gave one.${rest}`;
}

function describeReading({ windowMinutes, usedPercent, resetsAt }: PlanLimit, zone: string): string {
  return `${formatPercent(usedPercent / 100)} of the plan’s ${describeLimit(windowMinutes)} is used. It resets ${formatMoment(resetsAt, zone)}.`;
}

function Channels({ row, zone }: { row: CoverageRow; zone: string }): ReactNode {
  return (
    <dl className={styles.channels}>
      {row.channels.map(({ channel, records, lastAt }) => (
        <div key={channel}>
          <dt>{CHANNEL_LABELS[channel]}</dt>
          <dd>
            <Badge>Reports</Badge>
            <span>
              Last {formatMoment(lastAt, zone)}, {countOf(records, channel === 'files' ? 'line' : 'record')}
            </span>
          </dd>
        </div>
      ))}
      {row.gaps.map(({ channel, fault, advice }) => (
        <div key={channel}>
          <dt>{CHANNEL_LABELS[channel]}</dt>
          <dd>
            <Badge tone="warn">{fault ? 'Needed' : 'Silent'}</Badge>
            <span className={fault ? undefined : 'muted'}>{advice}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Several people's readings would only run together here. */
function PlanLimits({ limits, zone }: { limits: PlanLimit[]; zone: string }): ReactNode {
  const people = new Set(limits.map(({ person }) => person)).size;
  if (people < 2) return limits.map((limit) => describeReading(limit, zone)).join(' ');
  return (
    <>
      <Link href="/agents/interruptions">Plan limits</Link> are reported for {formatCount(people)} people.
    </>
  );
}

export function CoverageCards({ coverage, zone }: { coverage: Coverage; zone: string }): ReactNode {
  return coverage.rows.map((row, index) => {
    // These are known per client, not per machine, so they go with a client's first card.
    const isFirst = coverage.rows.findIndex(({ client }) => client === row.client) === index;
    const isOwn = ({ client }: { client: string }): boolean => isFirst && client === row.client;
    const [itemised, limits] = [coverage.itemised.filter(isOwn), coverage.planLimits.filter(isOwn)];
    const note = itemised.length + limits.length > 0 && (
      <p>
        {itemised.map(describeItemised).join(' ')} <PlanLimits limits={limits} zone={zone} />
      </p>
    );
    const title = `${clientLabel(row.client)} on ${row.machine}`;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: two machines can have one name
      <Card key={index} title={title} note={note}>
        <Channels row={row} zone={zone} />
      </Card>
    );
  });
}

export function RefusedTable({ refused, zone }: { refused: Refused[]; zone: string }): ReactNode {
  if (refused.length === 0) return null;
  const columns: Column<Refused>[] = [
    { title: 'Reason', long: true, cell: (row) => <div className={styles.reason}>{row.reason}</div> },
    { title: 'From', holds: 'text', cell: (row) => clientLabel(row.client) },
    { title: 'Channel', holds: 'text', cell: (row) => CHANNEL_LABELS[row.channel] },
    { title: 'Records', cell: (row) => formatCount(row.records) },
    { title: 'Last', holds: 'text', minor: true, cell: (row) => formatMoment(row.lastAt, zone) },
  ];
  return (
    <Card title="Received, but not used">
      <Table
        label="Records received but not used"
        columns={columns}
        rows={refused}
        rowKey={(row) => `${row.client} ${row.channel} ${row.reason}`}
      />
    </Card>
  );
}
