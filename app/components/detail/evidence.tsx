import { Check, CircleDashed, EyeOff, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ComponentCase, ConditionResult } from '@/lib/core/answers';
import { countOf, formatCount, formatPercent } from '@/lib/core/format';
import { capitalised } from '@/lib/core/text';
import { Card } from '../../_components/ui/card';
import { Hint } from '../../_components/ui/hint';
import styles from '../components.module.css';
import { VerdictBadge } from '../parts';

const STATES = {
  holds: [Check, 'Holds'],
  unproven: [CircleDashed, 'Not proven yet'],
  fails: [X, 'Does not hold'],
  unobservable: [EyeOff, 'Cannot be checked'],
} as const;

const people = (count: number): string => countOf(count, 'person', 'people');

function Condition({ result }: { result: ConditionResult }): ReactNode {
  const [Icon, state] = STATES[result.state];
  const rate = 'join' in result ? null : result.rate;
  return (
    <li data-state={result.state}>
      <Icon aria-hidden />
      <div>
        <strong>{'join' in result ? `${result.join === 'all' ? 'All' : 'Any'} of these` : result.asks}</strong>
        <small>{state}</small>
        {'join' in result ? (
          <ul className={styles.condition}>
            {result.parts.map((part, nth) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity but their place
              <Condition key={nth} result={part} />
            ))}
          </ul>
        ) : (
          <div className="muted">
            {result.found.replace(/^(it|there|no|only|agents) /, capitalised)}
            {rate && `, among ${people(rate.people)}`}.
            {rate && result.state !== 'fails' && (
              <>
                {` The true rate is at most ${formatPercent(rate.upper)}, with 95% confidence`}
                <Hint about={result.asks}>
                  A confidence sequence, which stays valid however often it is checked. It allows for one person using
                  the component only in week-long bursts, so a few quiet weeks prove little. The 5% risk is split among
                  the condition’s parts, and among the stretches of history that are tried.
                </Hint>
              </>
            )}
          </div>
        )}
      </div>
    </li>
  );
}

function describeSessions({ evidence, unobservable }: ComponentCase, hook: boolean): string {
  const { sessions, used, days, leftOut } = evidence;
  const rest = leftOut > 0 ? ` Another ${formatCount(leftOut)} in its projects cannot show that it went unused.` : '';
  const use = unobservable
    ? `Silence says nothing here: ${unobservable}.`
    : `It ${hook ? 'blocked or added context' : 'was used'} in ${formatCount(used)}.`;
  if (sessions === 0) return `None counts yet. ${unobservable ? use : ''}${rest}`;
  return `${countOf(sessions, 'session')} by ${people(evidence.people)}, over ${countOf(days, 'day')}. ${use}${rest}`;
}

function Fact({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    children && (
      <div>
        <dt>{term}</dt>
        <dd>{children}</dd>
      </div>
    )
  );
}

function DeleteWhen({ condition, proseConditions }: ComponentCase): ReactNode {
  if (!condition && proseConditions.length === 0) {
    return (
      <span className="muted">
        Nothing is declared. Add <code>delete-when</code> to <code>harnessmeter.yaml</code>, which{' '}
        <code>harnessmeter scan --init</code> drafts.
      </span>
    );
  }
  return (
    <>
      {condition && (
        <ul className={styles.condition}>
          <Condition result={condition} />
        </ul>
      )}
      {proseConditions.map(({ text, path, line }) => (
        <p key={`${path} ${line}`}>
          {text} <code className="muted">{`${path}:${line}`}</code>
        </p>
      ))}
    </>
  );
}

export function Evidence({ judged, alone, hook }: { judged: ComponentCase; alone: boolean; hook: boolean }): ReactNode {
  const { project, summary, reason, owner, description, path } = judged;
  return (
    <Card
      title={alone ? 'Evidence' : `Evidence in ${project ?? 'other projects'}`}
      actions={!alone && <VerdictBadge {...judged} />}
    >
      <dl className={styles.facts}>
        <Fact term="Verdict here">{!alone && summary}</Fact>
        <Fact term="Why it exists">{reason ?? <span className="muted">No reason is recorded.</span>}</Fact>
        <Fact term="Owner">{owner}</Fact>
        <Fact term="Delete when">
          <DeleteWhen {...judged} />
        </Fact>
        <Fact term="Sessions">{describeSessions(judged, hook)}</Fact>
        <Fact term="Description">{description}</Fact>
        <Fact term="File">{path && <code>{project ? `${project}/${path}` : path}</code>}</Fact>
      </dl>
    </Card>
  );
}
