import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import type { Coverage, MachineRow } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { countOf } from '@/lib/core/format';
import { clientLabel } from '@/lib/core/labels';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { Badge } from '../_components/ui/badge';
import { ButtonLink } from '../_components/ui/button';
import { Card } from '../_components/ui/card';
import { Name, Text } from '../_components/ui/cells';
import { CsvButton } from '../_components/ui/csv-button';
import { Footnote } from '../_components/ui/message';
import { type Column, Table } from '../_components/ui/table';
import { formatMoment } from '../_lib/dates';
import { csvLink, linkWithin } from '../_lib/links';
import { readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { CoverageCards, describeItemised } from './coverage';

async function ConflictsLink(): Promise<ReactNode> {
  const open = may(currentVisit().principal, 'admin') ? await sharedReader().conflicts('open') : [];
  return (
    open.length > 0 && <ButtonLink href="/settings/conflicts">Settle {countOf(open.length, 'conflict')}</ButtonLink>
  );
}

function ownerOf({ person, key }: MachineRow): ReactNode {
  if (person) return <Text>{person}</Text>;
  return <span className="muted">{key === null ? 'This server' : 'Shared key'}</span>;
}

/** A team has too many machines for a card each, so they are listed, and the chosen one is opened. */
export async function Machines({ view, coverage }: { view: View; coverage: Coverage }): Promise<ReactNode> {
  const machines = await sharedReader().machines();
  const zone = view.query.tz;
  if (machines.every(({ key }) => key === null)) return <CoverageCards coverage={coverage} zone={zone} />;

  const rowsOf = (id?: string): Coverage['rows'] => coverage.rows.filter(({ machineId }) => machineId === id);
  const own = machines.findLast(({ person }) => person === currentVisit().principal.user?.person);
  const chosen = view.params.get('machine') ?? own?.id;
  const paging = readPaging(view, 20, 'machinePage');
  const columns: Column<MachineRow>[] = [
    {
      title: 'Machine',
      cell: ({ id, name }) => (
        <Name name={name} href={`${linkWithin(view, { machine: id })}#channels`} current={id === chosen} />
      ),
    },
    { title: 'Whose', holds: 'text', cell: ownerOf },
    {
      title: 'Clients',
      holds: 'text',
      cell: ({ id, waitingProjects }) => (
        <>
          {rowsOf(id)
            .map(({ client }) => clientLabel(client))
            .join(', ') || <span className="muted">None yet</span>}{' '}
          {rowsOf(id).some(({ gaps }) => gaps.some(({ fault }) => fault)) && <Badge tone="warn">No usage</Badge>}{' '}
          {waitingProjects ? <Badge tone="warn">{countOf(waitingProjects, 'project')} waiting</Badge> : null}
        </>
      ),
    },
    {
      title: 'Collector',
      holds: 'text',
      minor: true,
      cell: ({ version }) => version ?? <span className="muted">None</span>,
    },
    { title: 'Last heard', cell: ({ seenAt }) => seenAt && formatMoment(seenAt, zone) },
  ];
  const actions = (
    <>
      <ConflictsLink />
      <CsvButton href={csvLink('machines')} />
    </>
  );
  return (
    <>
      <Card title="Machines" note="The longest unheard come first. Choose one to see its channels." actions={actions}>
        <Table
          label="Machines"
          columns={columns}
          rows={pageOf(machines, paging)}
          rowKey={({ id }) => id}
          pager={{ place: view, paging, total: machines.length }}
        />
      </Card>
      <span id="channels" className="visually-hidden" />
      <CoverageCards coverage={narrowed(coverage, rowsOf(chosen))} zone={zone} />
      {coverage.itemised.map((row) => (
        <Footnote key={row.client}>
          {clientLabel(row.client)} on all machines: {describeItemised(row)}
        </Footnote>
      ))}
    </>
  );
}

/** The clients' own totals are known only for all machines together, and plan limits per person. */
function narrowed(coverage: Coverage, rows: Coverage['rows']): Coverage {
  const planLimits = coverage.planLimits.filter(({ person }) => person === rows[0]?.person);
  return { ...coverage, rows, planLimits, itemised: [] };
}
