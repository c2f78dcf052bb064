import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Card } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { csvLink } from '../../_lib/links';
import type { View } from '../../_lib/view';
import { SettingsHeading } from '../settings-heading';
import { EnrolForm, KeyForm, PasswordForm } from './forms';
import { KeyTable } from './key-table';

export const metadata: Metadata = { title: 'Account and keys' };

async function renderAccount(view: View): Promise<ReactNode> {
  const { principal, url } = currentVisit();
  const { user } = principal;
  const [isAdmin, sends] = [may(principal, 'admin'), may(principal, 'act')];
  const keys = await sharedReader().keys(isAdmin ? null : (user?.id ?? ''));
  const csv = keys.length > 0 && <CsvButton href={csvLink('keys')} />;
  return (
    <>
      <SettingsHeading place={view} question="Which machines and programs act for you?" actions={csv} />
      {user && sends && (
        <Card
          title="Enrol a laptop"
          note={
            <>
              It sends counts and names, never prompts or code. They appear under <bdi>{user.person}</bdi>.
            </>
          }
        >
          <EnrolForm url={url} />
        </Card>
      )}
      <KeyTable keys={keys} everybodys={isAdmin} zone={view.query.tz} />
      <Card title="New key" note="A read key can call the API. A shared ingest key is for CI and managed settings.">
        <KeyForm mayIngest={sends} mayShare={isAdmin} />
      </Card>
      {user && (
        <Card title="Password" note="Changing it signs your other browsers out.">
          <PasswordForm />
        </Card>
      )}
    </>
  );
}

export default function AccountPage(props: RouteProps): Promise<ReactNode> {
  return withView('/settings/account', props, renderAccount);
}
