import type { ReactNode } from 'react';
import type { Confusion, ConfusionRate } from '@/lib/core/answers';
import { groupBy, maxOf, sumOf } from '@/lib/core/collections';
import { countOf, formatCount, formatPercent, shareOf } from '@/lib/core/format';
import { NONE } from '@/lib/core/query';
import { Figure } from '../../_components/charts/figure';
import type { LoadPoint } from '../../_components/charts/load-plot';
import { LoadPlot } from '../../_components/charts/plots';
import { Card, Nothing } from '../../_components/ui/card';
import { Name, Qualified } from '../../_components/ui/cells';
import { type Column, Table } from '../../_components/ui/table';
import { toggleFilter } from '../../_lib/links';
import type { View } from '../../_lib/view';

const LOAD_TITLE = 'Confusion rate by the number of tools loaded';
const MARKED_TOOLS = 15;
const MOST_STEPS = 12;
/** Below this, one confused call moves a rate too far to compare it. */
const FEW_CALLS = 100;

const rateOf = ({ confused, calls }: ConfusionRate): number => confused / calls;

/** Steps of five, or of fifteen where there are many tools, so that the mark falls between two. */
function pointsOf(rates: (ConfusionRate & { toolsLoaded: number })[]): LoadPoint[] {
  const most = Math.max(
    MARKED_TOOLS + 1,
    maxOf(rates, ({ toolsLoaded }) => toolsLoaded),
  );
  const width = most > 5 * MOST_STEPS ? MARKED_TOOLS : 5;
  const steps = Math.min(Math.ceil(most / width), MOST_STEPS);
  const groups = groupBy(rates, ({ toolsLoaded }) => Math.min(Math.max(Math.ceil(toolsLoaded / width), 1), steps) - 1);
  return Array.from({ length: steps }, (_, step) => {
    const own = groups.get(step) ?? [];
    const [calls, confused] = [sumOf(own, (rate) => rate.calls), sumOf(own, (rate) => rate.confused)];
    const open = step === steps - 1 && most > steps * width;
    return {
      label: `${step * width + 1}${open ? '+' : `–${(step + 1) * width}`}`,
      rate: shareOf(confused, calls),
      sample: calls > 0 ? `${formatCount(confused)} of ${countOf(calls, 'call')}` : 'no calls',
      calls,
      few: calls < FEW_CALLS,
      firstOverMark: step * width === MARKED_TOOLS,
    };
  });
}

export function ByToolsLoaded({ rates }: { rates: Confusion['byToolsLoaded'] }): ReactNode {
  const known = rates.flatMap(({ toolsLoaded, ...rate }) => (toolsLoaded === null ? [] : [{ toolsLoaded, ...rate }]));
  const unknown = rates.find(({ toolsLoaded }) => toolsLoaded === null)?.calls;
  const note = `Tools sent with their whole schema; deferred ones do not count.${unknown && known.length > 0 ? ` Not recorded for ${countOf(unknown, 'call')}.` : ''}`;
  return (
    <Card title="By tools loaded" note={note}>
      {known.length === 0 ? (
        <Nothing>These clients did not record which tools they loaded.</Nothing>
      ) : (
        <Figure title={LOAD_TITLE}>
          <LoadPlot title={LOAD_TITLE} points={pointsOf(known)} mark={`${MARKED_TOOLS} tools`} />
        </Figure>
      )}
    </Card>
  );
}

export function ByModel({ view, rates }: { view: View; rates: Confusion['byModel'] }): ReactNode {
  const highest = maxOf(rates, rateOf);
  const columns: Column<Confusion['byModel'][number]>[] = [
    {
      title: 'Model',
      cell: (row) => (
        <Name
          name={row.model ?? NONE}
          href={toggleFilter(view, 'model', row.model ?? NONE)}
          share={shareOf(rateOf(row), highest)}
        />
      ),
    },
    {
      title: 'Confused',
      cell: (row) => <Qualified value={formatPercent(rateOf(row))} by={`of ${countOf(row.calls, 'call')}`} />,
    },
  ];
  return (
    <Card title="By model" note="Observed, not tested: models get different work.">
      {rates.length === 0 ? (
        <Nothing>No call was read from a session’s file.</Nothing>
      ) : (
        <Table label="Confusion by model" columns={columns} rows={rates} rowKey={({ model }) => model ?? ''} />
      )}
    </Card>
  );
}
