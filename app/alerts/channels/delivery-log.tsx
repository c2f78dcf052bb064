import type { ReactNode } from 'react';
import type { DeliveryRow, DeliveryState, Notice } from '@/lib/core/answers';
import { countOf } from '@/lib/core/format';
import { DELIVERY_STATES } from '@/lib/core/notices';
import { sharedReader } from '@/lib/core/reader';
import { Link } from '../../_components/shell/navigation';
import { Card, Nothing } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { Pager } from '../../_components/ui/pager';
import { Tabs } from '../../_components/ui/tabs';
import { WriteButton } from '../../_components/ui/write-form';
import { formatInstant, formatMoment } from '../../_lib/dates';
import { csvLink, linkHere } from '../../_lib/links';
import { readChoice, readPaging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import styles from '../alerts.module.css';
import { KeepFresh } from './keep-fresh';

const STATE_LABELS: Record<DeliveryState, string> = { pending: 'Waiting', sent: 'Sent', failed: 'Failed' };
const TONES = { pending: 'warning', sent: undefined, failed: 'critical' };

function Entry({ row, zone }: { row: DeliveryRow; zone: string }): ReactNode {
  const { id, title, path, state, channelName, attempts, createdAt, nextAt, problem } = row;
  const details = [
    formatMoment(createdAt, zone),
    attempts > 1 && countOf(attempts, 'attempt'),
    state === 'pending' && (nextAt ? `next try ${formatInstant(nextAt, 'clock', zone)}` : 'channel paused'),
  ];
  return (
    <li>
      <span className={styles.severity} data-severity={TONES[state]}>
        {STATE_LABELS[state]}
      </span>
      <div className={styles.body}>
        <div className={styles.line}>
          <h3>
            <Link href={path}>
              <bdi>{title}</bdi>
            </Link>
          </h3>
          <span className={styles.meta}>
            to <bdi>{channelName}</bdi> · {details.filter(Boolean).join(' · ')}
          </span>
        </div>
        {problem && <p className={styles.meta}>{problem}</p>}
      </div>
      {state !== 'sent' && row.topic !== 'test' && (
        <WriteButton label={`Try now: ${title}`} write={{ method: 'POST', route: `deliveries/retry?id=${id}` }}>
          Try now
        </WriteButton>
      )}
    </li>
  );
}

/** Called, not mounted, so that a mistake in the URL reaches the page’s own guard. */
export async function deliveryLog(view: View, title: string, topic?: Notice['topic']): Promise<ReactNode> {
  const state = readChoice(view, 'state', DELIVERY_STATES);
  const paging = readPaging(view, 15);
  const { rows, total } = await sharedReader().deliveries({ state, topic }, paging);
  const tabs = [undefined, ...DELIVERY_STATES].map((each) => ({
    label: each ? STATE_LABELS[each] : 'All',
    href: linkHere(view, { state: each ?? null }),
    current: each === state,
  }));
  const actions = (
    <>
      <Tabs label="States" tabs={tabs} />
      <CsvButton
        href={csvLink('deliveries', new URLSearchParams(), { state: state ?? null, topic: topic ?? null })}
        of="the log"
        look="quiet"
      />
    </>
  );
  return (
    <Card title={title} note="A message is tried for three days, and listed for 90." actions={actions}>
      {total === 0 && <Nothing>{state ? 'No message is in this state.' : 'Nothing has been sent yet.'}</Nothing>}
      <ul className={styles.list}>
        {rows.map((row) => (
          <Entry key={row.id} row={row} zone={view.query.tz} />
        ))}
      </ul>
      <Pager place={view} paging={paging} total={total} label={title} />
      {rows.some((row) => row.nextAt) && <KeepFresh />}
    </Card>
  );
}
