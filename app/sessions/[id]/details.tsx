import type { ReactNode } from 'react';
import type { SessionDetail } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { formatSpend } from '@/lib/core/partial-costs';
import { Card, Columns } from '../../_components/ui/card';
import { Name, Text } from '../../_components/ui/cells';
import { type Column, Table } from '../../_components/ui/table';
import type { Place } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import { TeamSessions } from './team-sessions';

const MESSAGE_COLUMNS: Column<SessionDetail['messages'][number]>[] = [
  { title: 'From', cell: (row) => <Name name={row.from} /> },
  { title: 'To', holds: 'text', cell: (row) => <Text>{row.to}</Text> },
  { title: 'Messages', cell: (row) => formatCount(row.count) },
];

const SKILL_COLUMNS: Column<SessionDetail['skills'][number]>[] = [
  { title: 'Skill', cell: (row) => <Name name={row.name} /> },
  { title: 'Requests', cell: (row) => formatCount(row.requests) },
  { title: 'Cost', cell: (row) => formatSpend(row) },
];

/** The lists that only some sessions have. */
export function Details({ place, session }: { place: Place; session: SessionDetail }): ReactNode {
  const { messages, skills, teamSessions } = session;
  if (messages.length + skills.length + teamSessions.length === 0) return null;
  const paging = readPaging(place, 10, 'messagePage');
  return (
    <Columns>
      <TeamSessions place={place} rows={teamSessions} />
      {messages.length > 0 && (
        <Card title="Messages between agents">
          <Table
            narrow
            label="Messages between agents"
            columns={MESSAGE_COLUMNS}
            rows={pageOf(messages, paging)}
            rowKey={({ from, to }) => JSON.stringify([from, to])}
            pager={{ place, paging, total: messages.length }}
          />
        </Card>
      )}
      {skills.length > 0 && (
        <Card title="Skills at work">
          <Table narrow label="Skills at work" columns={SKILL_COLUMNS} rows={skills} rowKey={(row) => row.name} />
        </Card>
      )}
    </Columns>
  );
}
