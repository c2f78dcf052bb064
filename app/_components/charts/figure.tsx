import type { ReactNode } from 'react';
import styles from './charts.module.css';
import { Legend, type LegendItem } from './parts';

interface Props {
  title: string;
  legend?: LegendItem[];
  children: ReactNode;
}

/** The box has its height before the plot arrives, so nothing below it moves. */
export function Figure({ title, legend = [], children }: Props): ReactNode {
  return (
    <figure className={styles.figure}>
      <figcaption>
        {title}
        {legend.length > 0 && <Legend items={legend} />}
      </figcaption>
      <div className={styles.plot}>{children}</div>
    </figure>
  );
}
