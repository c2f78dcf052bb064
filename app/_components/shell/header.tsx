import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import { currentVisit } from '@/lib/core/visit';
import { ViewsMenu } from '../../views/views-menu';
import { Badge } from '../ui/badge';
import { AccountMenu } from './account-menu';
import { Logo } from './logo';
import { Link } from './navigation';
import { PageLinks } from './page-links';
import styles from './shell.module.css';
import { ThemeToggle } from './theme-toggle';

export function Header({ demo, children }: { demo: boolean; children: ReactNode }): ReactNode {
  const { principal, mode } = currentVisit();
  const { name, user } = principal;
  return (
    <header className={styles.header}>
      <a className={styles.skip} href="#main">
        Skip to the content
      </a>
      <div className={styles.bar}>
        <Link className={styles.brand} href="/">
          <Logo size={24} />
          Harnessmeter
        </Link>
        <PageLinks />
        <div className={styles.tools}>
          {demo && (
            <Badge tone="warn" title="A generated team in a throw-away database. None of it is yours.">
              Demo data
            </Badge>
          )}
          <ViewsMenu maySave={may(principal, 'account')} mayShare={mode === 'team' && may(principal, 'act')} />
          <ThemeToggle />
          {user && <AccountMenu email={name} access={user.role} />}
        </div>
      </div>
      {children}
    </header>
  );
}
