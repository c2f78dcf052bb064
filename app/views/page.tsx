import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import type { SavedView } from '@/lib/core/answers';
import { pageOf } from '@/lib/core/collections';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { type RouteProps, withView } from '../_components/report/guard';
import { Heading } from '../_components/report/heading';
import { Card } from '../_components/ui/card';
import { Name, Text } from '../_components/ui/cells';
import { CsvButton } from '../_components/ui/csv-button';
import { Message } from '../_components/ui/message';
import { type Column, Table } from '../_components/ui/table';
import { WriteButton } from '../_components/ui/write-form';
import { csvLink } from '../_lib/links';
import { readPaging } from '../_lib/params';
import type { View } from '../_lib/view';
import { addressOf } from './address';
import { Rename, ViewLink } from './controls';
import styles from './views.module.css';

export const metadata: Metadata = { title: 'Saved views' };

function actionsOf(view: SavedView): ReactNode {
  const { principal, mode, url } = currentVisit();
  const { id, name, shared, own } = view;
  const [route, verb] = [`views?id=${id}`, shared ? 'Unshare' : 'Share'];
  const mayChange = may(principal, own ? 'account' : 'admin');
  const mayToggle = mayChange && mode === 'team' && (shared || may(principal, 'act'));
  return (
    <div className={styles.actions}>
      <ViewLink view={view} url={url} />
      {mayChange && <Rename view={view} />}
      {mayToggle && (
        <WriteButton
          look="inline"
          label={`${verb} ${name}`}
          write={{ method: 'PATCH', route, body: { shared: !shared } }}
        >
          {verb}
        </WriteButton>
      )}
      {mayChange && (
        <WriteButton
          look="inline"
          label={`Remove ${name}`}
          confirm={`Remove “${name}”? Its link stops working.`}
          write={{ method: 'DELETE', route }}
        >
          Remove
        </WriteButton>
      )}
    </div>
  );
}

function describeSharing({ shared, own, by }: SavedView): string {
  if (!shared) return 'Only you';
  return own || !by ? 'Everybody' : `Everybody, from ${by}`;
}

const COLUMNS: Column<SavedView>[] = [
  {
    title: 'View',
    long: true,
    cell: (view) => <Name name={view.name} detail={addressOf(view)} href={addressOf(view)} />,
  },
  { title: 'Seen by', holds: 'text', cell: (view) => <Text>{describeSharing(view)}</Text> },
  { title: 'Actions', holds: 'action', cell: actionsOf },
];

async function renderViews(place: View): Promise<ReactNode> {
  const views = await sharedReader().savedViews(currentVisit().principal);
  const paging = readPaging(place, 25);
  const csv = views.length > 0 && <CsvButton href={csvLink('views')} />;
  return (
    <>
      <Heading title="Saved views" question="Which pages do you come back to?" actions={csv} />
      {views.length === 0 ? (
        <Message title="No saved views yet">
          Set up any page’s period and filters, then choose the bookmark at the top, or press V.
        </Message>
      ) : (
        <Card title="Views" note="A view with a period such as the last 7 days moves with the date.">
          <Table
            label="Saved views"
            columns={COLUMNS}
            rows={pageOf(views, paging)}
            rowKey={({ id }) => id}
            pager={{ place, paging, total: views.length }}
          />
        </Card>
      )}
    </>
  );
}

export default function SavedViewsPage(props: RouteProps): Promise<ReactNode> {
  return withView('/views', props, renderViews);
}
