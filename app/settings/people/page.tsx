import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Card } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { csvLink, linkWithin } from '../../_lib/links';
import { readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { SettingsHeading } from '../settings-heading';
import { InviteForm, PersonForm, RecoveryForm } from './forms';
import { PrivacyCard } from './privacy-card';
import { InvitationTable, PeopleTable } from './tables';

export const metadata: Metadata = { title: 'People' };

function Suggestions({ id, names }: { id: string; names: (string | null)[] }): ReactNode {
  return <datalist id={id}>{[...new Set(names)].map((name) => name && <option key={name} value={name} />)}</datalist>;
}

async function renderPeople(view: View): Promise<ReactNode> {
  const [people, invitations] = await Promise.all([sharedReader().people(), sharedReader().invitations()]);
  const { url, mode } = currentVisit();
  const chosen = people.find(({ person }) => person === view.params.get('edit'));
  const csv = <CsvButton href={csvLink('people')} />;
  return (
    <>
      <SettingsHeading place={view} question="Who is here, in which team, and with which role?" actions={csv} />
      {chosen && (
        <Card title={`Change ${chosen.person}`} key={chosen.person}>
          <PersonForm row={chosen} next={linkWithin(view, { edit: null })} />
        </Card>
      )}
      {chosen?.email && (
        <Card
          title="Forgotten password"
          key={chosen.email}
          note="The link works once, within an hour, and signs their browsers out."
        >
          <RecoveryForm email={chosen.email} url={url} />
        </Card>
      )}
      <PeopleTable view={view} rows={people} paging={readPaging(view, 50)} />
      {mode === 'team' && (
        <>
          <Card
            title="Invite somebody"
            note="Viewers read. Members also send data and record decisions. Admins also change settings."
          >
            <InviteForm url={url} />
          </Card>
          <InvitationTable rows={invitations} zone={view.query.tz} />
          <PrivacyCard {...(await sharedReader().privacy())} />
        </>
      )}
      <Suggestions id="teams" names={people.map(({ team }) => team)} />
      <Suggestions id="without-account" names={people.map(({ person, email }) => (email ? null : person))} />
    </>
  );
}

export default function PeoplePage(props: RouteProps): Promise<ReactNode> {
  return withView('/settings/people', props, renderPeople);
}
