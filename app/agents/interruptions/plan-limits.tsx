import type { ReactNode } from 'react';
import { describeWindow } from '@/lib/core/alerts/plan-windows';
import type { List, PlanLimitRow } from '@/lib/core/answers';
import { dayAt } from '@/lib/core/calendar';
import { MINUTE_MS } from '@/lib/core/durations';
import { formatPercent } from '@/lib/core/format';
import { queryParams } from '@/lib/core/query';
import { Badge } from '../../_components/ui/badge';
import { Card, Nothing } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { CsvButton } from '../../_components/ui/csv-button';
import { type Column, Table } from '../../_components/ui/table';
import { formatMoment } from '../../_lib/dates';
import { csvLink, linkTo } from '../../_lib/links';
import type { Paging } from '../../_lib/params';
import { periodChanges } from '../../_lib/periods';
import type { View } from '../../_lib/view';

const TITLE = 'Plan limits';

export function PlanLimits({
  view,
  limits,
  paging,
}: {
  view: View;
  limits: List<PlanLimitRow>;
  paging: Paging;
}): ReactNode {
  const { tz } = view.query;
  if (limits.total === 0) {
    return (
      <Card title={TITLE}>
        <Nothing>No client reported one. Codex does so in its files, and Claude Code through its status line.</Nothing>
      </Card>
    );
  }
  function name({ client, person, windowMinutes, usedPercent, resetsAt, at }: PlanLimitRow): ReactNode {
    const opened = Math.min(Date.parse(resetsAt) - windowMinutes * MINUTE_MS, Date.parse(at));
    const days = periodChanges({ from: dayAt(opened, tz), to: dayAt(at, tz) });
    const href = linkTo(view, '/sessions', { ...days, client, person });
    return <Name name={person ?? 'Unknown person'} detail={client} share={usedPercent / 100} href={href} />;
  }
  const used = ({ usedPercent }: PlanLimitRow): ReactNode => (
    <>
      {usedPercent >= 100 && <Badge tone="warn">reached</Badge>} {formatPercent(usedPercent / 100)}
    </>
  );
  const columns: Column<PlanLimitRow>[] = [
    { title: 'Plan of', cell: name },
    { title: 'Most used', cell: used },
    { title: 'Window', holds: 'text', cell: (row) => describeWindow(row.windowMinutes) },
    { title: 'Read', holds: 'text', minor: true, cell: (row) => formatMoment(row.at, tz) },
    { title: 'Resets', holds: 'text', cell: (row) => formatMoment(row.resetsAt, tz) },
  ];
  const csv = <CsvButton look="inline" of="the plan limits" href={csvLink('plan-limits', queryParams(view.query))} />;
  return (
    <Card title={TITLE} note="The highest reading that the client reported in each window, newest first." actions={csv}>
      <Table
        label={TITLE}
        columns={columns}
        rows={limits.rows}
        rowKey={(_, index) => `${index}`}
        pager={{ place: view, paging, total: limits.total, hidden: limits.hidden }}
      />
    </Card>
  );
}
