import type { ReactNode } from 'react';
import type { Decision } from '@/lib/core/answers';
import { describeDecision } from '@/lib/core/components/verdicts';
import { Link } from '../_components/shell/navigation';
import { formatInstant } from '../_lib/dates';
import type { View } from '../_lib/view';
import styles from './components.module.css';
import { linkToComponent, VERDICT_LABELS } from './parts';

export function DecisionList({
  view,
  decisions,
  named,
}: {
  view: View;
  decisions: Decision[];
  named?: boolean;
}): ReactNode {
  return (
    <ul className={styles.decisions} aria-label="Recorded decisions">
      {decisions.map((decision) => (
        <li key={decision.id}>
          {named && (
            <Link href={linkToComponent(view, decision)}>
              <bdi>{decision.name}</bdi>
            </Link>
          )}
          <strong>{describeDecision(decision)}</strong>
          <small>
            {formatInstant(decision.at, 'date', view.query.tz)}
            {decision.by && (
              <>
                {' '}
                by <bdi>{decision.by}</bdi>
              </>
            )}{' '}
            · verdict then: {VERDICT_LABELS[decision.verdict].toLowerCase()}
          </small>
          {decision.note && <p dir="auto">{decision.note}</p>}
        </li>
      ))}
    </ul>
  );
}
