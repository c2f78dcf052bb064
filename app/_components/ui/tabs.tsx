import type { ReactNode } from 'react';
import { Link } from '../shell/navigation';
import styles from './controls.module.css';

export interface Tab {
  label: string;
  href: string;
  current: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav className={styles.tabs} aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab.label} href={tab.href} aria-current={tab.current || undefined}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
