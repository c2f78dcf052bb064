import type { ReactNode } from 'react';
import styles from './card.module.css';

interface Props {
  title: string;
  /** It stands in for a whole page, heading included. */
  page?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

export function Message({ title, page, actions, children }: Props): ReactNode {
  const Heading = page ? 'h1' : 'h2';
  return (
    <section className={styles.message} data-page={page}>
      <Heading>{title}</Heading>
      <p>{children}</p>
      {actions && <div className={styles.actions}>{actions}</div>}
    </section>
  );
}

export function Notice({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.notice}>{children}</p>;
}

export function Footnote({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.footnote}>{children}</p>;
}
