import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { BillSource } from '@/lib/core/answers';
import { PROVIDER_NAMES, REPORT_NAMES } from '@/lib/core/billing/lines';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { SubPages } from '../../_components/report/sub-pages';
import { Badge } from '../../_components/ui/badge';
import { Card, Nothing } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { Notice } from '../../_components/ui/message';
import { formatMoment, formatPeriod } from '../../_lib/dates';
import { csvLink } from '../../_lib/links';
import type { View } from '../../_lib/view';
import styles from '../bill.module.css';
import { BILL_PAGES } from '../frame';
import { KeyForm } from './key-form';
import { SourceActions } from './source-actions';
import { UploadForm } from './upload-form';

export const metadata: Metadata = { title: 'Billing sources' };

function Source({ source, view }: { source: BillSource; view: View }): ReactNode {
  const { provider, account, key, pulledAt, triedAt, error, importedAt, importedFile, reports } = source;
  const moment = (at: string): string => formatMoment(at, view.query.tz, view.now);
  return (
    <li>
      <div>
        <h3>
          {PROVIDER_NAMES[provider]} <bdi className="muted">{account}</bdi>{' '}
          {key && <Badge>{key === 'settings' ? 'Key stored' : 'Key in the environment'}</Badge>}
        </h3>
        <p>
          {reports.map((span) => `${REPORT_NAMES[span.report]}: ${formatPeriod(span)}`).join(' · ') || 'No figures yet'}
        </p>
        <p>
          {(key || pulledAt) && `Last pull: ${pulledAt ? moment(pulledAt) : 'none in full yet'}. `}
          {importedAt && `Last import: ${moment(importedAt)}, `}
          <bdi>{importedFile}</bdi>
        </p>
      </div>
      <SourceActions provider={provider} account={account} kept={key} />
      {error && (
        <Notice>
          The pull{triedAt && ` of ${moment(triedAt)}`} failed, and what was stored is kept. {error}
        </Notice>
      )}
    </li>
  );
}

async function renderSources(view: View): Promise<ReactNode> {
  const { rows } = await sharedReader().billSources();
  const csv = <CsvButton href={csvLink('bill-sources')} />;
  return (
    <>
      <Heading title="Bill" question="Where do the billed figures come from?" actions={rows.length > 0 && csv} />
      <SubPages place={view} pages={BILL_PAGES} />
      <Card
        title="Accounts"
        note="One per organisation. Within an account, exports and pulls of the same days count once."
      >
        {rows.length === 0 && <Nothing>None yet. Upload an export, or add an admin key.</Nothing>}
        <ul className={styles.sources}>
          {rows.map((source) => (
            <Source key={`${source.provider} ${source.account}`} source={source} view={view} />
          ))}
        </ul>
      </Card>
      <UploadForm />
      <KeyForm />
    </>
  );
}

export default function BillSourcesPage(props: RouteProps): Promise<ReactNode> {
  return withView('/bill/sources', props, renderSources);
}
