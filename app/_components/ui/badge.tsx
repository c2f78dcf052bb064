import type { ComponentProps, ReactNode } from 'react';
import styles from './controls.module.css';

export function Badge({ tone, ...props }: ComponentProps<'span'> & { tone?: 'warn' }): ReactNode {
  return <span className={styles.badge} data-tone={tone} {...props} />;
}
