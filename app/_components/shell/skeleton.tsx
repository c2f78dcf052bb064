import type { ReactNode } from 'react';
import styles from './shell.module.css';

/**
 * React holds streamed content back until 300 ms after the paint that it notes in `$RT`, so that a fallback cannot flash.
 * Most pages are ready long before, and the skeleton fades in late instead.
 */
export const REVEAL_SCRIPT = "Object.defineProperty(window,'$RT',{set(){}})";

export function Skeleton(): ReactNode {
  return (
    <div className={styles.skeleton} role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  );
}
