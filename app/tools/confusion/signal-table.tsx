import type { ReactNode } from 'react';
import type { Confusion } from '@/lib/core/answers';
import { maxOf } from '@/lib/core/collections';
import { countOf, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { formatPartlyPriced } from '@/lib/core/partial-costs';
import { CONFUSION_LABELS, UNSEEN_CONFUSION } from '@/lib/core/tools/confusion-labels';
import { Card } from '../../_components/ui/card';
import { Name, Qualified, Unknown } from '../../_components/ui/cells';
import { Hint } from '../../_components/ui/hint';
import { type Column, Table } from '../../_components/ui/table';
import { linkTo } from '../../_lib/links';
import type { View } from '../../_lib/view';
import styles from './confusion.module.css';

type Row = Confusion['signals'][number];

function rateCell({ signal, count, sample }: Row): ReactNode {
  if (sample === 0) return <Unknown why="No session file showed a call of the kind that this needs" />;
  return (
    <Qualified
      value={formatPercent(count / sample)}
      by={`of ${countOf(sample, signal === 'shell-instead' ? 'shell call' : 'call')}`}
    />
  );
}

export function SignalTable({ view, signals }: { view: View; signals: Row[] }): ReactNode {
  const most = maxOf(signals, ({ count }) => count);
  function name({ signal, count }: Row): ReactNode {
    const { title, meaning, advice } = CONFUSION_LABELS[signal];
    const href = count > 0 ? linkTo(view, '/sessions', { confusion: signal }) : undefined;
    return (
      <div className={styles.signal}>
        <Name name={title} href={href} share={shareOf(count, most)} />
        <Hint about={title}>{`${meaning} What to change: ${advice}`}</Hint>
      </div>
    );
  }
  const columns: Column<Row>[] = [
    { title: 'Signal', cell: name },
    { title: 'Calls', cell: ({ count, sample }) => (sample > 0 ? formatCount(count) : '') },
    { title: 'Rate', cell: rateCell },
    {
      title: 'Wasted',
      cell: ({ wastedCostUsd, unpriced, count, sample }) =>
        sample > 0 ? formatPartlyPriced(wastedCostUsd, unpriced, count) : '',
    },
    {
      title: 'Errors after',
      minor: true,
      cell: ({ errorsAfter, sample }) => (sample > 0 ? formatCount(errorsAfter) : ''),
    },
  ];
  return (
    <Card title="Signals" note={UNSEEN_CONFUSION}>
      <Table label="Signals" columns={columns} rows={signals} rowKey={({ signal }) => signal} />
    </Card>
  );
}
