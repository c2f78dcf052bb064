import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, useActiveTooltipLabel, XAxis, YAxis } from 'recharts';
import { maxOf } from '@/lib/core/collections';
import { type Ceiling, describeOccupancy } from '@/lib/core/context/size';
import { formatCompact, formatCount } from '@/lib/core/format';
import { amountAxis } from '../../_lib/axis';
import { CEILING_COLOR, CHART_SIZE, COLOR, COMPACTION_COLOR, GRID, MARGIN, Tip, TipRow, X_AXIS, Y_AXIS } from './parts';

const MOST_TICKS = 8;

export interface Turns {
  turns: { tokens: number; tick: string; title: string }[];
  /** Positions among the turns. */
  compactions: number[];
  ceiling: Ceiling | null;
}

interface Props extends Turns {
  title: string;
  /** The ceiling, if it is to be drawn. */
  near: Ceiling | null;
}

function TurnTip({ turns, ceiling }: Omit<Turns, 'compactions'>): ReactNode {
  const turn = turns[Number(useActiveTooltipLabel())];
  if (!turn) return null;
  const text = `${formatCount(turn.tokens)} tokens`;
  return (
    <Tip>
      <TipRow title={turn.title} text={text} note={describeOccupancy(turn.tokens, ceiling)} />
    </Tip>
  );
}

export function OccupancyPlot({ title, turns, compactions, ceiling, near }: Props): ReactNode {
  const last = turns.length - 1;
  const stride = Math.ceil(turns.length / MOST_TICKS);
  const ticks = [...turns.keys()].filter((index) => index % stride === 0);
  const peak = maxOf(turns, (turn) => turn.tokens);
  return (
    <AreaChart
      responsive
      style={CHART_SIZE}
      aria-label={`${title}. Arrow keys move.`}
      data={turns.map(({ tokens }, index) => ({ index, tokens }))}
      margin={MARGIN}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...X_AXIS}
        dataKey="index"
        type="number"
        domain={last > 0 ? [0, last] : [-1, 1]}
        ticks={ticks}
        interval="preserveStartEnd"
        tickFormatter={(index: number) => turns[index]?.tick ?? ''}
      />
      <YAxis {...Y_AXIS} tickFormatter={formatCompact} {...amountAxis(Math.max(peak, near?.tokens ?? 0), true)} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: 'var(--line-strong)' }}
        content={<TurnTip turns={turns} ceiling={ceiling} />}
      />
      <Area
        isAnimationActive={false}
        dataKey="tokens"
        stroke={COLOR}
        strokeWidth={2}
        fill={COLOR}
        fillOpacity={0.12}
        dot={last < 30 && { r: 2, fill: COLOR, fillOpacity: 1 }}
      />
      {[...new Set(compactions)].map((x) => (
        <ReferenceLine key={x} x={x} stroke={COMPACTION_COLOR} strokeWidth={1.5} strokeDasharray="4 3" />
      ))}
      {near && <ReferenceLine y={near.tokens} stroke={CEILING_COLOR} strokeWidth={1.5} />}
    </AreaChart>
  );
}
