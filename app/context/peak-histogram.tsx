import type { CSSProperties, ReactNode } from 'react';
import type { ContextPeaks } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { describePeakRange, peakParam } from '@/lib/core/context/size';
import { countOf, formatCount } from '@/lib/core/format';
import { Link } from '../_components/shell/navigation';
import { linkHere } from '../_lib/links';
import type { View } from '../_lib/view';
import styles from './context.module.css';

/** Plain links rather than a chart: each bar narrows the list of threads. */
export function PeakHistogram({ view, peaks }: { view: View; peaks: ContextPeaks }): ReactNode {
  const most = maxOf(peaks.rows, (row) => row.threads);
  return (
    <>
      <p className={styles.caption}>Threads by their peak, in tokens</p>
      <ul className={styles.peaks} aria-label="Threads by their peak">
        {peaks.rows.map((row) => {
          const [peak, label] = [peakParam(row), describePeakRange(row)];
          const current = view.params.get('peak') === peak;
          const bar = (
            <>
              {formatCount(row.threads)}
              <i style={{ '--share': row.threads / most } as CSSProperties} />
              <span>{label}</span>
            </>
          );
          const href = linkHere(view, { peak: current ? null : peak });
          const title = `${label}: ${countOf(row.threads, 'thread')}`;
          return (
            <li key={peak}>
              {row.threads === 0 ? (
                <div>{bar}</div>
              ) : (
                <Link href={href} title={title} aria-current={current || undefined}>
                  {bar}
                </Link>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
