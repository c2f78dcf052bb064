import type { ReactNode } from 'react';
import type { InvitationRow, PersonRow } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { ButtonLink } from '../../_components/ui/button';
import { Card, Nothing } from '../../_components/ui/card';
import { Name, Text } from '../../_components/ui/cells';
import { type Column, Table } from '../../_components/ui/table';
import { WriteButton } from '../../_components/ui/write-form';
import { formatMoment } from '../../_lib/dates';
import { linkWithin } from '../../_lib/links';
import type { Paging } from '../../_lib/params';
import type { View } from '../../_lib/view';

const textOr = (text: string | null, otherwise: string): ReactNode =>
  text ? <Text>{text}</Text> : <span className="muted">{otherwise}</span>;

const ACCOUNT_COLUMNS: Column<PersonRow>[] = [
  { title: 'Account', holds: 'prose', cell: ({ email }) => textOr(email, 'None') },
  { title: 'Role', holds: 'text', cell: ({ role }) => textOr(role, '–') },
];

export function PeopleTable({ view, rows, paging }: { view: View; rows: PersonRow[]; paging: Paging }): ReactNode {
  const columns: Column<PersonRow>[] = [
    { title: 'Person', cell: ({ person }) => <Name name={person} /> },
    ...(rows.some(({ email }) => email) ? ACCOUNT_COLUMNS : []),
    { title: 'Team', holds: 'text', cell: ({ team }) => textOr(team, 'None') },
    { title: 'Sessions', minor: true, cell: ({ sessions }) => formatCount(sessions) },
    {
      title: 'Change',
      holds: 'action',
      cell: ({ person }) => (
        <ButtonLink look="inline" aria-label={`Change ${person}`} href={`${linkWithin(view, { edit: person })}#main`}>
          Change
        </ButtonLink>
      ),
    },
  ];
  return (
    <Card
      title="People"
      note="Everybody with an account or with data. A change of team applies to all their history, unless per-person figures are limited."
    >
      {rows.length === 0 ? (
        <Nothing>People appear here once they have an account or data.</Nothing>
      ) : (
        <Table
          label="People"
          columns={columns}
          rows={pageOf(rows, paging)}
          rowKey={({ person }) => person}
          pager={{ place: view, paging, total: rows.length }}
        />
      )}
    </Card>
  );
}

export function InvitationTable({ rows, zone }: { rows: InvitationRow[]; zone: string }): ReactNode {
  if (rows.length === 0) return null;
  const columns: Column<InvitationRow>[] = [
    {
      title: 'For',
      cell: ({ email, kind }) => (
        <Name name={email ?? 'The first admin'} detail={kind === 'recovery' && 'new password'} />
      ),
    },
    { title: 'Role', holds: 'text', cell: ({ role }) => role },
    { title: 'Expires', cell: ({ expiresAt }) => formatMoment(expiresAt, zone) },
    {
      title: 'Withdraw',
      holds: 'action',
      cell: ({ id, email }) => (
        <WriteButton
          look="inline"
          label={`Withdraw the link for ${email}`}
          write={{ method: 'DELETE', route: `invitations?id=${id}` }}
        >
          Withdraw
        </WriteButton>
      ),
    },
  ];
  return (
    <Card title="Open links">
      <Table label="Open links" columns={columns} rows={rows} rowKey={({ id }) => id} />
    </Card>
  );
}
