import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { BackupReason, ErasureRow, KeptBackup, Status } from '@/lib/core/answers';
import { describeRetention } from '@/lib/core/care/removal-texts';
import { formatBytes, formatCount } from '@/lib/core/format';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Card, Nothing } from '../../_components/ui/card';
import { Name } from '../../_components/ui/cells';
import { CsvButton } from '../../_components/ui/csv-button';
import { type Column, Table } from '../../_components/ui/table';
import { WriteButton } from '../../_components/ui/write-form';
import { formatMoment } from '../../_lib/dates';
import { csvLink } from '../../_lib/links';
import type { View } from '../../_lib/view';
import { SettingsHeading } from '../settings-heading';
import { ErasureForm, ReadmissionForm, RetentionForm } from './forms';

export const metadata: Metadata = { title: 'Data' };

const REASONS: Record<BackupReason, string> = {
  daily: 'Daily',
  'before-migration': 'Before an upgrade',
  'before-restore': 'Before a restore',
  'after-erasure': 'After an erasure',
  requested: 'On request',
};

async function Backups({ zone, storage }: { zone: string; storage: Status['storage'] }): Promise<ReactNode> {
  const { folder, rows } = await sharedReader().keptBackups();
  const columns: Column<KeptBackup>[] = [
    { title: 'Backup', cell: ({ reason, name }) => <Name name={REASONS[reason]} detail={name} /> },
    { title: 'Made', cell: ({ at }) => formatMoment(at, zone) },
    { title: 'Size', cell: ({ sizeBytes }) => formatBytes(sizeBytes) },
  ];
  const note = (
    <>
      In <code>{folder}</code>. To survive the loss of that disk, run <code>harnessmeter backup FILE</code> and keep the
      file elsewhere.
    </>
  );
  const none =
    storage === 'embedded' ? 'None yet. One is made each day.' : 'A Postgres server is not backed up unasked.';
  return (
    <Card
      title="Backups"
      note={note}
      actions={<WriteButton write={{ method: 'POST', route: 'backups' }}>Back up now</WriteButton>}
    >
      {rows.length === 0 ? (
        <Nothing>{none}</Nothing>
      ) : (
        <Table label="Backups" columns={columns} rows={rows} rowKey={({ name }) => name} />
      )}
    </Card>
  );
}

function Erasures({ rows, zone }: { rows: ErasureRow[]; zone: string }): ReactNode {
  const columns: Column<ErasureRow>[] = [
    { title: 'Erased', cell: ({ at }) => formatMoment(at, zone) },
    { title: 'Sessions', cell: ({ sessions }) => formatCount(sessions) },
    { title: 'Later work', holds: 'text', cell: ({ readmitted }) => (readmitted ? 'Metered' : 'Refused') },
  ];
  const csv = <CsvButton look="inline" of="the erasures" href={csvLink('erasures')} />;
  return (
    <>
      <Card title="Past erasures" note="Names are kept only as hashes." actions={csv}>
        <Table label="Past erasures" columns={columns} rows={rows} rowKey={({ at }) => at} />
      </Card>
      {rows.some(({ readmitted }) => !readmitted) && (
        <Card title="Somebody who returns" note="What was erased stays erased.">
          <ReadmissionForm />
        </Card>
      )}
    </>
  );
}

async function renderData(view: View, { storage }: Status): Promise<ReactNode> {
  const reader = sharedReader();
  const [retention, erasures, people] = await Promise.all([reader.retention(), reader.erasures(), reader.people()]);
  const zone = view.query.tz;
  const csv = <CsvButton href={csvLink('backups')} />;
  // The keys clear a preview once it has been carried out.
  return (
    <>
      <SettingsHeading place={view} question="What is kept, and for how long?" actions={csv} />
      <Backups zone={zone} storage={storage} />
      <Card title="Retention" note={describeRetention(retention)}>
        <RetentionForm key={retention.days} days={retention.days} />
      </Card>
      <Card title="Erase a person" note="Removes their history and account for good, also from the backups above.">
        <ErasureForm key={erasures.length} people={people.map(({ person }) => person)} />
      </Card>
      {erasures.length > 0 && <Erasures rows={erasures} zone={zone} />}
    </>
  );
}

export default function DataPage(props: RouteProps): Promise<ReactNode> {
  return withView('/settings/data', props, renderData);
}
