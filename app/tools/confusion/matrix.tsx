import type { CSSProperties, ReactNode } from 'react';
import type { ConfusionRow, ConfusionSums } from '@/lib/core/answers';
import { groupBy, maxOf, sumOf } from '@/lib/core/collections';
import { countOf, formatCount, formatMoney } from '@/lib/core/format';
import { CONFUSION_LABELS } from '@/lib/core/tools/confusion-labels';
import { Link } from '../../_components/shell/navigation';
import { Card, Nothing } from '../../_components/ui/card';
import { Tabs } from '../../_components/ui/tabs';
import { linkTo, linkWithin } from '../../_lib/links';
import { readChoice } from '../../_lib/params';
import type { View } from '../../_lib/view';
import styles from './confusion.module.css';
import { ToolName } from './tool-name';

const MOST_TOOLS = 10;
const MEASURES: Record<
  'calls' | 'cost' | 'errors',
  { label: string; field: keyof ConfusionSums; format(value: number): string }
> = {
  calls: { label: 'Calls', field: 'count', format: formatCount },
  cost: { label: 'Wasted', field: 'wastedCostUsd', format: formatMoney },
  errors: { label: 'Errors after', field: 'errorsAfter', format: formatCount },
};

const total = (rows: ConfusionRow[], field: keyof ConfusionSums): number => sumOf(rows, (row) => row[field]);

function commonest(rows: ConfusionRow[], side: 'fromTool' | 'toTool'): string[] {
  const groups = [...groupBy(rows, (row) => row[side] ?? '')];
  return groups
    .sort(([, a], [, b]) => total(b, 'count') - total(a, 'count'))
    .slice(0, MOST_TOOLS)
    .map(([tool]) => tool);
}

function describe(from: string, to: string, rows: ConfusionRow[]): string {
  const signals = rows
    .map(({ signal, count }) => `${CONFUSION_LABELS[signal].title}: ${formatCount(count)}`)
    .join('. ');
  const cost = `${formatMoney(total(rows, 'wastedCostUsd'))} wasted, ${countOf(total(rows, 'errorsAfter'), 'error')} after`;
  return `${from} to ${to}. ${signals}. ${cost}.`;
}

/** A tool against itself is a loop or bad arguments, which is no choice between two. */
export function Matrix({ view, rows }: { view: View; rows: ConfusionRow[] }): ReactNode {
  const chosen = readChoice(view, 'show', ['calls', 'cost', 'errors']) ?? 'calls';
  const { field, format } = MEASURES[chosen];
  const between = rows.filter(({ fromTool, toTool }) => fromTool && toTool && fromTool !== toTool);
  const pairs = groupBy(between, ({ fromTool, toTool }) => `${fromTool}>${toTool}`);
  const [froms, tos] = [commonest(between, 'fromTool'), commonest(between, 'toTool')];
  const most = maxOf([...pairs.values()], (pair) => total(pair, field));
  const hidden = pairs.size - sumOf(froms, (from) => tos.filter((to) => pairs.has(`${from}>${to}`)).length);

  function cell(from: string, to: string): ReactNode {
    const pair = pairs.get(`${from}>${to}`);
    if (!pair) return null;
    const [value, title] = [total(pair, field), describe(from, to, pair)];
    const style = { '--heat': most > 0 ? Math.sqrt(value / most) : 0 } as CSSProperties;
    return (
      <Link
        href={linkTo(view, '/sessions', { confusion: `${from}>${to}` })}
        style={style}
        title={title}
        aria-label={`${format(value)}: ${title}`}
      >
        {format(value)}
      </Link>
    );
  }
  const tabs = Object.entries(MEASURES).map(([name, { label }]) => ({
    label,
    href: linkWithin(view, { show: name === 'calls' ? null : name }),
    current: name === chosen,
  }));
  const note = `Each row is the tool called, and each column the one that it was taken for. A cell opens its sessions.${hidden > 0 ? ` The CSV adds ${countOf(hidden, 'rarer pair')}.` : ''}`;
  return (
    <Card title="Confused pairs" note={note} actions={<Tabs label="Measure" tabs={tabs} />}>
      {pairs.size === 0 ? (
        <Nothing>No tool was taken for another.</Nothing>
      ) : (
        <div className={styles.scroller}>
          <table className={styles.matrix} aria-label="Confused pairs">
            <thead>
              <tr>
                <th scope="col">From \ to</th>
                {tos.map((to) => (
                  <th key={to} scope="col">
                    <ToolName tool={to} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {froms.map((from) => (
                <tr key={from}>
                  <th scope="row">
                    <ToolName tool={from} />
                  </th>
                  {tos.map((to) => (
                    <td key={to}>{cell(from, to)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Card>
  );
}
