import type { ReactNode } from 'react';
import styles from './card.module.css';

interface Props {
  title: string;
  id?: string;
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Card({ title, id, note, actions, children }: Props): ReactNode {
  return (
    <section className={styles.card} id={id} aria-label={title}>
      <div className={styles.head}>
        <div className={styles.title}>
          <h2>{title}</h2>
          {note && <div className={styles.note}>{note}</div>}
        </div>
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}

export function Nothing({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.nothing}>{children}</p>;
}
