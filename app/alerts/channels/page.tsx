import { Plus } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ChannelRow } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { countOf, formatCount } from '@/lib/core/format';
import { CHANNEL_TYPES } from '@/lib/core/notices';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { Badge } from '../../_components/ui/badge';
import { ButtonLink } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import { Message } from '../../_components/ui/message';
import { WriteButton } from '../../_components/ui/write-form';
import { formatInstant } from '../../_lib/dates';
import { linkTo } from '../../_lib/links';
import { readChoice } from '../../_lib/params';
import type { View } from '../../_lib/view';
import styles from '../alerts.module.css';
import { AlertTabs } from '../tabs';
import { ChannelForm } from './channel-form';
import { deliveryLog } from './delivery-log';
import { ALERT_LEVELS, SETUP_NOTES, TYPE_LABELS } from './labels';

export const metadata: Metadata = { title: 'Channels' };

function describeWants({ wants: { alerts, kinds, review } }: ChannelRow): string {
  const narrowed = alerts !== 'none' && kinds.length > 0 ? ` of ${countOf(kinds.length, 'kind')}` : '';
  return `${ALERT_LEVELS[alerts]}${narrowed}${review ? ' · Weekly review' : ''}`;
}

function describeLast({ last }: ChannelRow, zone: string): string {
  if (!last) return 'Not tried yet. Send a test.';
  const when = formatInstant(last.at, 'second', zone);
  return `${last.state === 'sent' ? 'Delivered' : 'Failed'} ${when}. ${last.problem ?? ''}`;
}

function Channel({ view, channel }: { view: View; channel: ChannelRow }): ReactNode {
  const { id, name, type, enabled, destination, pending, last } = channel;
  const toggle = enabled ? 'Pause' : 'Resume';
  return (
    <li>
      <div className={styles.body}>
        <div className={styles.line}>
          <h3>
            <bdi>{name}</bdi>
          </h3>
          {!enabled && <Badge tone="warn">Paused</Badge>}
          {last && last.state !== 'sent' && <Badge tone="warn">Failing</Badge>}
          {pending > 0 && <Badge>{formatCount(pending)} waiting</Badge>}
        </div>
        <p className={styles.meta}>
          {TYPE_LABELS[type]} to {destination} · {describeWants(channel)}
        </p>
        <p className={styles.meta} role="status">
          {describeLast(channel, view.query.tz)}
        </p>
      </div>
      <div className={styles.buttons}>
        <WriteButton
          look="quiet"
          label={`${toggle}: ${name}`}
          write={{ method: 'PATCH', route: `channels?id=${id}`, body: { enabled: !enabled } }}
        >
          {toggle}
        </WriteButton>
        <WriteButton label={`Send a test: ${name}`} write={{ method: 'POST', route: `channels/test?id=${id}` }}>
          Send a test
        </WriteButton>
        <ButtonLink href={linkTo(view, view.path, { edit: id })} aria-label={`Edit: ${name}`}>
          Edit
        </ButtonLink>
      </div>
    </li>
  );
}

async function bodyOf(view: View): Promise<ReactNode> {
  const { rows } = await sharedReader().channels();
  const edited = view.params.get('edit');
  const channel = rows.find(({ id }) => id === edited);
  if (edited && !channel) throw new UserError('There is no such channel. It may have been removed.');
  const type = channel?.type ?? readChoice(view, 'add', CHANNEL_TYPES);
  if (type) {
    return (
      <Card
        title={`${channel ? 'Edit' : 'New'} channel: ${TYPE_LABELS[type]}`}
        note={`${SETUP_NOTES[type]} A saved secret is never shown again.`}
      >
        <ChannelForm key={edited ?? type} type={type} channel={channel} back={linkTo(view, view.path)} />
      </Card>
    );
  }
  const adders = CHANNEL_TYPES.map((each) => (
    <ButtonLink key={each} href={linkTo(view, view.path, { add: each })} aria-label={`Add: ${TYPE_LABELS[each]}`}>
      <Plus />
      <span>{TYPE_LABELS[each]}</span>
    </ButtonLink>
  ));
  if (rows.length === 0) {
    return (
      <Message title="Alerts reach nobody yet" actions={adders}>
        Add a channel to get alerts while a session still runs, and the cost review every week.
      </Message>
    );
  }
  return (
    <>
      <Card title="Channels" actions={adders}>
        <ul className={styles.list}>
          {rows.map((each) => (
            <Channel key={each.id} view={view} channel={each} />
          ))}
        </ul>
      </Card>
      {await deliveryLog(view, 'Delivery log')}
    </>
  );
}

export default function ChannelsPage(props: RouteProps): Promise<ReactNode> {
  return withView('/alerts/channels', props, async (view) => (
    <>
      <Heading title="Alerts" question="Where do they go, and did they arrive?" />
      <AlertTabs place={view} />
      {await bodyOf(view)}
    </>
  ));
}
