import type { ReactNode } from 'react';
import type { HarnessChecks } from '@/lib/core/answers';
import { groupBy, pageOf } from '@/lib/core/collections';
import { formatCount } from '@/lib/core/format';
import { CHECK_RULES } from '@/lib/core/harness/rules';
import { Link } from '../../_components/shell/navigation';
import { Badge } from '../../_components/ui/badge';
import { linkHere } from '../../_lib/links';
import type { Paging } from '../../_lib/params';
import type { View } from '../../_lib/view';
import { linkToComponent } from '../parts';
import styles from './checks.module.css';
import { harnessLabel, harnessLink } from './harness-frame';

const SEVERITY_LABELS = { error: 'Error', warning: 'Warning', note: 'Note' };
const SHOWN_PER_RULE = 4;

type Row = HarnessChecks['rows'][number];

function FindingRow({ view, row }: { view: View; row: Row }): ReactNode {
  const { message, path, line, kind, name } = row;
  const file = <code>{line ? `${path}:${line}` : path}</code>;
  return (
    <li>
      <bdi>{message}</bdi>
      <span className={styles.aside}>
        <Link href={harnessLink(view, row)}>
          <bdi>{harnessLabel(row)}</bdi>
        </Link>
        {' · '}
        {kind && name ? <Link href={linkToComponent(view, { kind, name })}>{file}</Link> : file}
      </span>
    </li>
  );
}

/** With `paging`, the rows are of one rule and all can be reached. Without it, each rule shows its first few. */
export function FindingGroups({ view, rows, paging }: { view: View; rows: Row[]; paging?: Paging }): ReactNode {
  return (
    <ul className={styles.groups}>
      {[...groupBy(rows, ({ rule }) => rule)].map(([rule, own]) => {
        const [severity, title] = CHECK_RULES[rule];
        const shown = pageOf(own, paging ?? { limit: SHOWN_PER_RULE });
        return (
          <li key={rule} data-rule={rule}>
            <h3 className={styles.rule}>
              <Badge tone={severity === 'note' ? undefined : 'warn'} data-severity={severity}>
                {SEVERITY_LABELS[severity]}
              </Badge>
              {title}
              <code className={styles.aside}>{rule}</code>
            </h3>
            <ul className={`${styles.list} ${styles.findings}`}>
              {shown.map((row) => (
                <FindingRow key={JSON.stringify(row)} view={view} row={row} />
              ))}
            </ul>
            {!paging && shown.length < own.length && (
              <p className={styles.more}>
                <Link href={linkHere(view, { rule })} aria-label={`Show all ${own.length}: ${title}`}>
                  Show all {formatCount(own.length)}
                </Link>
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
