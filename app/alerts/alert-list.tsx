import { BellOff, Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { alertKindLabel } from '@/lib/core/alerts/kinds';
import type { AlertRow } from '@/lib/core/answers';
import { formatMoney } from '@/lib/core/format';
import { Link } from '../_components/shell/navigation';
import { Allowed } from '../_components/ui/allowed';
import { Badge } from '../_components/ui/badge';
import { Popover } from '../_components/ui/popover';
import { WriteButton } from '../_components/ui/write-form';
import { formatMoment } from '../_lib/dates';
import styles from './alerts.module.css';
import { SILENCE_LENGTHS } from './silence-lengths';

function describe(alert: AlertRow, zone: string): string {
  const [started, last] = [alert.startedAt, alert.lastAt].map((at) => formatMoment(at, zone));
  const cost = alert.costUsd === null ? 'Cost unknown' : `${formatMoney(alert.costUsd)} for ${alert.costOf}`;
  const parts = [
    started === last ? last : `${started} – ${last}`,
    alert.costOf && cost,
    alert.person,
    alert.ruleName !== alertKindLabel(alert.kind) && `Rule: ${alert.ruleName}`,
    alert.notifiedAt && `Notified ${formatMoment(alert.notifiedAt, zone)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function Actions({ id, title, acknowledgedAt, silenced }: AlertRow): ReactNode {
  const verb = acknowledgedAt ? 'Reopen' : 'Acknowledge';
  const body = { ids: [id], acknowledged: !acknowledgedAt };
  const face = (
    <>
      <BellOff />
      <span>Silence</span>
    </>
  );
  return (
    <div className={styles.buttons}>
      <WriteButton label={`${verb}: ${title}`} write={{ method: 'POST', route: 'acknowledgements', body }}>
        {acknowledgedAt ? <Undo2 /> : <Check />}
        <span>{verb}</span>
      </WriteButton>
      {!silenced && (
        <Popover label={`Silence: ${title}`} face={face}>
          <div className={styles.menu}>
            {SILENCE_LENGTHS.map(([minutes, length]) => (
              <WriteButton
                key={minutes}
                look="quiet"
                write={{
                  method: 'POST',
                  route: 'silences',
                  body: { matchers: { alert: id }, minutes, comment: title.slice(0, 200).toWellFormed() },
                }}
              >
                For {length}
              </WriteButton>
            ))}
          </div>
        </Popover>
      )}
    </div>
  );
}

export function AlertList({ label, rows, zone }: { label: string; rows: AlertRow[]; zone: string }): ReactNode {
  return (
    <ul className={styles.list} aria-label={label}>
      {rows.map((alert) => (
        <li key={alert.id}>
          <span className={styles.severity} data-severity={alert.severity}>
            {alert.severity}
          </span>
          <div className={styles.body}>
            <div className={styles.line}>
              <h3>
                <Link href={alert.path}>
                  <bdi>{alert.title}</bdi>
                </Link>
              </h3>
              {alert.acknowledgedAt && <Badge>Acknowledged</Badge>}
              {alert.silenced && <Badge>Silenced</Badge>}
              {alert.withdrawn && (
                <Badge title="Later data or a change of its rule took its cause away">Withdrawn</Badge>
              )}
            </div>
            <p>{alert.text}</p>
            <p className={styles.meta}>{describe(alert, zone)}</p>
          </div>
          {alert.state === 'firing' && (
            <Allowed right="act">
              <Actions {...alert} />
            </Allowed>
          )}
        </li>
      ))}
    </ul>
  );
}
