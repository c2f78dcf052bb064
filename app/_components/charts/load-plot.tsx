import type { ReactNode } from 'react';
import {
  Bar,
  BarChart,
  type BarShapeProps,
  CartesianGrid,
  ReferenceLine,
  Tooltip,
  useActiveTooltipLabel,
  XAxis,
  YAxis,
} from 'recharts';
import { maxOf } from '@/lib/core/collections';
import { formatCompact, formatPercent } from '@/lib/core/format';
import { amountAxis } from '../../_lib/axis';
import { Column } from './marks';
import { CHART_SIZE, GRID, MARGIN, Tip, TipRow, X_AXIS, Y_AXIS } from './parts';

export interface LoadPoint {
  label: string;
  rate: number | null;
  sample: string;
  calls: number;
  /** Too few calls to go by. */
  few: boolean;
  firstOverMark: boolean;
}

const SMALL_TEXT = { fill: 'var(--muted)', fontSize: 11 };

function LoadTip({ points }: { points: LoadPoint[] }): ReactNode {
  const shown = useActiveTooltipLabel();
  const point = points.find(({ label }) => label === shown);
  if (!point) return null;
  return (
    <Tip>
      <TipRow
        title={`${point.label} tools`}
        text={point.rate === null ? '' : formatPercent(point.rate)}
        note={point.sample}
      />
    </Tip>
  );
}

/** An outline where the sample is small, and the sample's size above. */
function SampledColumn(props: BarShapeProps): ReactNode {
  const { x, y, width, payload } = props;
  if (payload.calls === 0) return null;
  return (
    <g>
      <Column {...props} payload={{ running: payload.few }} />
      <text {...SMALL_TEXT} x={x + width / 2} y={y - 5} textAnchor="middle">
        n={formatCompact(payload.calls)}
      </text>
    </g>
  );
}

export function LoadPlot({ title, points, mark }: { title: string; points: LoadPoint[]; mark: string }): ReactNode {
  const data = points.map((point) => ({ ...point, percent: (point.rate ?? 0) * 100 }));
  return (
    <BarChart responsive style={CHART_SIZE} aria-label={title} data={data} margin={{ ...MARGIN, top: 22 }}>
      <CartesianGrid {...GRID} />
      <XAxis {...X_AXIS} dataKey="label" minTickGap={4} />
      <YAxis
        {...Y_AXIS}
        width={44}
        tickFormatter={(percent: number) => `${percent}%`}
        {...amountAxis(
          maxOf(data, ({ percent }) => percent),
          false,
        )}
      />
      <Tooltip isAnimationActive={false} cursor={{ fill: 'var(--hover)' }} content={<LoadTip points={points} />} />
      <Bar isAnimationActive={false} dataKey="percent" shape={SampledColumn} />
      <ReferenceLine
        x={points.find(({ firstOverMark }) => firstOverMark)?.label}
        position="start"
        stroke="var(--muted)"
        strokeDasharray="4 4"
        label={{ ...SMALL_TEXT, value: mark, position: 'top' }}
      />
    </BarChart>
  );
}
