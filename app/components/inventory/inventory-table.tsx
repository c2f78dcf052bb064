import type { ReactNode } from 'react';
import type { InventoryRow } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { Link } from '../../_components/shell/navigation';
import { Badge } from '../../_components/ui/badge';
import { Name, Text } from '../../_components/ui/cells';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import { formatInstant } from '../../_lib/dates';
import { KIND_LABELS } from '../../_lib/labels';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { harnessLabel, harnessLink } from '../checks/harness-frame';
import { linkToComponent } from '../parts';
import { rowKey, shortVersion } from './drift-list';

function Version({ row, zone }: { row: InventoryRow; zone: string }): ReactNode {
  const history = row.versions.map(
    ({ hash, firstSeenAt }) => `${shortVersion(hash)} on ${formatInstant(firstSeenAt, 'date', zone)}`,
  );
  return (
    <>
      <code>{shortVersion(row.hash)}</code> {row.drifted && <Badge tone="warn">Drifted</Badge>}
      {history.length > 1 && <Hint about={`Versions of ${row.name}`}>First scanned: {history.join('; ')}.</Hint>}
    </>
  );
}

export function InventoryTable({ view, rows }: { view: View; rows: InventoryRow[] }): ReactNode {
  const [paging, zone] = [readPaging(view, 25), view.query.tz];
  const columns: Column<InventoryRow>[] = [
    {
      title: 'Component',
      cell: (row) => <Name name={row.name} href={linkToComponent(view, row)} detail={KIND_LABELS[row.kind].one} />,
    },
    {
      title: 'In',
      holds: 'text',
      cell: (row) => (
        <Link href={harnessLink(view, row)}>
          <Text>{harnessLabel(row)}</Text>
        </Link>
      ),
    },
    { title: 'File', holds: 'text', minor: true, cell: (row) => <Text>{row.path}</Text> },
    { title: 'Lines', minor: true, cell: ({ lines }) => (lines === null ? '' : formatCount(lines)) },
    { title: 'Version', holds: 'text', cell: (row) => <Version row={row} zone={zone} /> },
    {
      title: 'Since',
      holds: 'text',
      cell: ({ versions, hash }) =>
        versions
          .filter((version) => version.hash === hash)
          .map(({ firstSeenAt }) => formatInstant(firstSeenAt, 'date', zone)),
    },
  ];
  return (
    <Table
      label="Scanned components"
      columns={columns}
      rows={pageOf(rows, paging)}
      rowKey={rowKey}
      pager={{ place: view, paging, total: rows.length }}
    />
  );
}
