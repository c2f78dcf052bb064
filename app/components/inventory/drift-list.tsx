import type { ReactNode } from 'react';
import type { InventoryRow } from '@/lib/core/answers';
import { Link } from '../../_components/shell/navigation';
import { formatInstant } from '../../_lib/dates';
import { KIND_LABELS } from '../../_lib/labels';
import type { View } from '../../_lib/view';
import styles from '../checks/checks.module.css';
import { harnessLabel } from '../checks/harness-frame';
import { linkToComponent } from '../parts';

export const shortVersion = (hash: string): string => hash.slice(0, 7);
export const rowKey = ({ project, person, client, kind, name }: InventoryRow): string =>
  JSON.stringify([project, person, client, kind, name]);

/** Who holds which version of each component, the newest first. */
export function DriftList({ view, rows }: { view: View; rows: InventoryRow[] }): ReactNode {
  return (
    <ul className={`${styles.list} ${styles.drift}`}>
      {rows.map((row) => (
        <li key={rowKey(row)}>
          <div>
            <h3>
              <Link href={linkToComponent(view, row)}>
                <bdi>{row.name}</bdi>
              </Link>
            </h3>
            <span className={styles.aside}>
              {KIND_LABELS[row.kind].one} in <bdi>{harnessLabel(row)}</bdi> · <code>{row.path}</code>
            </span>
          </div>
          <dl className={styles.versions}>
            {row.versions
              .filter(({ holders }) => holders.length > 0)
              .map(({ hash, firstSeenAt, holders }) => (
                <div key={hash}>
                  <dt>
                    <code>{shortVersion(hash)}</code> since {formatInstant(firstSeenAt, 'day', view.query.tz)}
                  </dt>
                  <dd>
                    <bdi>{holders.join(', ')}</bdi>
                  </dd>
                </div>
              ))}
            {row.lacking.length > 0 && (
              <div>
                <dt>Missing for</dt>
                <dd>
                  <bdi>{row.lacking.join(', ')}</bdi>
                </dd>
              </div>
            )}
          </dl>
        </li>
      ))}
    </ul>
  );
}
