import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { AuditRow } from '@/lib/core/answers';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Badge } from '../../_components/ui/badge';
import { Card, Nothing } from '../../_components/ui/card';
import { Name, Text } from '../../_components/ui/cells';
import { CsvButton } from '../../_components/ui/csv-button';
import { type Column, Table } from '../../_components/ui/table';
import { formatMoment } from '../../_lib/dates';
import { csvLink } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { SettingsHeading } from '../settings-heading';

export const metadata: Metadata = { title: 'Audit log' };

const VERBS: Record<string, string> = { POST: 'Added to', PUT: 'Set', PATCH: 'Changed', DELETE: 'Removed from' };

function describe(action: string): string {
  const [method = '', route] = action.split(' ');
  return route ? `${VERBS[method] ?? method} ${route.replace(/[-/]/g, ' ')}` : 'Joined';
}

function outcome({ succeeded }: AuditRow): ReactNode {
  return succeeded ? 'Done' : <Badge tone="warn">{succeeded === null ? 'Not known' : 'Refused'}</Badge>;
}

async function renderAudit(view: View): Promise<ReactNode> {
  const paging = readPaging(view, 50);
  const { rows, total } = await sharedReader().audit(paging);
  const columns: Column<AuditRow>[] = [
    {
      title: 'Action',
      cell: ({ action, detail }) => <Name name={describe(action)} detail={<bdi title={detail}>{detail}</bdi>} />,
    },
    { title: 'By', holds: 'text', cell: ({ actor }) => <Text>{actor}</Text> },
    { title: 'When', cell: ({ at }) => formatMoment(at, view.query.tz) },
    { title: 'Outcome', holds: 'text', cell: outcome },
  ];
  return (
    <>
      <SettingsHeading place={view} question="Who changed what?" actions={<CsvButton href={csvLink('audit')} />} />
      <Card title="Audit log" note="Every change to settings, accounts, keys and decisions. Secrets are left out.">
        {total === 0 ? (
          <Nothing>Nothing has been changed yet.</Nothing>
        ) : (
          <Table
            label="Audit log"
            columns={columns}
            rows={rows}
            rowKey={(row) => `${rows.indexOf(row)}`}
            pager={{ place: view, paging, total }}
          />
        )}
      </Card>
    </>
  );
}

export default function AuditPage(props: RouteProps): Promise<ReactNode> {
  return withView('/settings/audit', props, renderAudit);
}
