import { ArrowDownRight, ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Change } from '../../_lib/change';
import { Link } from '../shell/navigation';
import card from './card.module.css';
import { Hint } from './hint';
import styles from './stats.module.css';

export interface Stat {
  label: string;
  value: string;
  /** The sample size, or what else the value needs beside it. */
  note?: ReactNode;
  method?: ReactNode;
  change?: Change | null;
  /** The direction that is good news. Without one a change is neutral. */
  better?: 'up' | 'down';
  href?: string;
  current?: boolean;
}

function Delta({ change, better }: { change: Change; better: Stat['better'] }): ReactNode {
  const { direction, text } = change;
  const moved = direction !== 'flat';
  const Arrow = direction === 'up' ? ArrowUpRight : ArrowDownRight;
  const tone = moved && better ? (direction === better ? 'good' : 'bad') : undefined;
  return (
    <span className={styles.delta} data-tone={tone} title="Against the previous period">
      {moved && <Arrow role="img" aria-label={direction} />}
      {text}
    </span>
  );
}

function Tile({ label, value, note, method, change, better, href, current }: Stat): ReactNode {
  return (
    <li className={styles.stat} data-stat={label}>
      <div className={styles.label}>
        {href ? (
          <Link href={href} aria-current={current || undefined}>
            {label}
          </Link>
        ) : (
          label
        )}
        {method && <Hint about={label}>{method}</Hint>}
      </div>
      <div className={styles.figure}>
        <strong>{value}</strong>
        {change && <Delta change={change} better={better} />}
      </div>
      <div className={styles.note}>{note}</div>
    </li>
  );
}

/** A page's headline numbers and, below them, the chart that explains them. */
export function Stats({ stats, children }: { stats: Stat[]; children?: ReactNode }): ReactNode {
  return (
    <section className={card.panel} aria-label="Summary">
      <ul className={styles.stats}>
        {stats.map((stat) => (
          <Tile key={stat.label} {...stat} />
        ))}
      </ul>
      {children && <div className={styles.below}>{children}</div>}
    </section>
  );
}
