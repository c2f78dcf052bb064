import type { ReactNode } from 'react';
import styles from './shell.module.css';

export function Skeleton(): ReactNode {
  return (
    <div className={styles.skeleton} role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  );
}
