import type { ReactNode } from 'react';
import { maxOf } from '@/lib/core/collections';
import { formatCompact } from '@/lib/core/format';
import { Figure } from './figure';
import type { Turns } from './occupancy-plot';
import { CEILING_COLOR, COMPACTION_COLOR, type LegendItem } from './parts';
import { OccupancyPlot } from './plots';

const TITLE = 'Tokens in context, turn by turn';

export function OccupancyChart(props: Turns): ReactNode {
  const { turns, compactions, ceiling } = props;
  // A ceiling far above the thread would flatten its line.
  const near = ceiling && maxOf(turns, (turn) => turn.tokens) > ceiling.tokens / 2 ? ceiling : null;
  const legend: LegendItem[] = [];
  if (compactions.length > 0) legend.push({ label: 'Compaction', color: COMPACTION_COLOR, line: true });
  if (near) legend.push({ label: `${formatCompact(near.tokens)} ${near.name}`, color: CEILING_COLOR, line: true });
  return (
    <Figure title={TITLE} legend={legend}>
      <OccupancyPlot {...props} title={TITLE} near={near} />
    </Figure>
  );
}
