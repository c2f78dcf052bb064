import type { ReactNode } from 'react';
import type { CacheMisses } from '@/lib/core/answers';
import { CAUSES, COLD_START_LABELS } from '@/lib/core/cache/causes';
import { maxOf } from '@/lib/core/collections';
import { formatCount, shareOf } from '@/lib/core/format';
import { formatExtraCost } from '@/lib/core/partial-costs';
import { queryParams } from '@/lib/core/query';
import { tokenColumn } from '../_components/report/columns';
import { Link } from '../_components/shell/navigation';
import { Card, Nothing } from '../_components/ui/card';
import { Name } from '../_components/ui/cells';
import { CsvButton } from '../_components/ui/csv-button';
import { Hint } from '../_components/ui/hint';
import { type Column, Table } from '../_components/ui/table';
import { csvLink, linkTo } from '../_lib/links';
import type { View } from '../_lib/view';
import styles from './cache.module.css';

type Row = CacheMisses['rows'][number];

const TITLE = 'Misses by cause';

function adviceOn(view: View, { cause, change }: Row): ReactNode {
  const lifetime = cause === 'idle-expired' && <Link href={linkTo(view, '/cache/lifetime')}>Compare lifetimes</Link>;
  return (
    <span className={styles.change}>
      {change ?? 'Nothing that the client recorded accounts for these.'} {lifetime}
    </span>
  );
}

export function CauseCard({ view, misses }: { view: View; misses: CacheMisses }): ReactNode {
  const { rows, totals, expected } = misses;
  const most = maxOf(rows, (row) => row.extraCostUsd);
  function name({ cause, extraCostUsd }: Row): ReactNode {
    const href = linkTo(view, '/cache/misses', { cause });
    return <Name name={CAUSES[cause].label} href={href} share={shareOf(extraCostUsd, most)} />;
  }
  const columns: Column<Row>[] = [
    { title: 'Cause', cell: name },
    { title: 'Extra cost', cell: formatExtraCost },
    { title: 'Misses', cell: (row) => formatCount(row.requests) },
    tokenColumn('Tokens', (row) => row.tokens, true),
    { title: 'What to change', holds: 'prose', cell: (row) => adviceOn(view, row) },
  ];
  const note = totals.requests > 0 && (
    <>
      The provider named the cause of {formatCount(totals.reportedRequests)} of {formatCount(totals.requests)}. The rest
      are inferred
      <Hint about="Causes">
        The provider’s own reason comes first. Otherwise the cause is the first that holds of: the prefix was never
        cached; the pause outlasted the cache’s lifetime; the model, effort, speed, client version, tool set or system
        prompt differs from the request before.
      </Hint>
    </>
  );
  const csv = <CsvButton look="inline" of="the causes" href={csvLink('cache-misses', queryParams(view.query))} />;
  const starts = expected.map(
    (row) => `${COLD_START_LABELS[row.cause]} ${formatExtraCost(row)} (${formatCount(row.requests)})`,
  );
  return (
    <Card title={TITLE} note={note} actions={rows.length > 0 && csv}>
      {rows.length === 0 ? (
        <Nothing>No request missed the cache here.</Nothing>
      ) : (
        <Table label={TITLE} columns={columns} rows={rows} rowKey={(row) => row.cause} />
      )}
      {starts.length > 0 && <p className={styles.expected}>Expected, and not counted: {starts.join(', ')}.</p>}
    </Card>
  );
}
