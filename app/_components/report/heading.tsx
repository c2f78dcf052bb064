import type { ReactNode } from 'react';
import styles from './report.module.css';

interface Props {
  title: string;
  /** The question that the page answers. */
  question: ReactNode;
  /** What the numbers cover. */
  scope?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Heading({ title, question, scope, actions, children }: Props): ReactNode {
  return (
    <div className={styles.heading}>
      <div className={styles.titles}>
        <div className={styles.title}>
          <h1>{title}</h1>
          <p>{question}</p>
        </div>
        {scope && <div className={styles.scope}>{scope}</div>}
      </div>
      <div className={styles.actions}>{actions}</div>
      {children}
    </div>
  );
}
