import type { ReactNode } from 'react';
import { Logo } from '../_components/shell/logo';
import styles from './door.module.css';

export function Door({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.door}>
      <h1>
        <Logo size={28} />
        {title}
      </h1>
      {children}
    </div>
  );
}
