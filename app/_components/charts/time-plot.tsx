import { type ReactNode, type RefObject, useEffect, useRef } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, useActiveTooltipLabel, XAxis, YAxis } from 'recharts';
import { formatCompact } from '@/lib/core/format';
import { type Axis, amountAxis, rateAxis } from '../../_lib/axis';
import type { Scale, Series } from '../../_lib/metrics';
import type { SeriesPoint } from '../../_lib/series';
import { useNavigate } from '../shell/navigation';
import { ClickLayer, Column, EarlierColumn, Point } from './marks';
import { CHART_SIZE, COLOR, EARLIER_COLOR, GRID, MARGIN, Tip, TipRow, X_AXIS, Y_AXIS } from './parts';

const STILL = { isAnimationActive: false };
const TICKS: Record<Scale, (value: number) => string> = {
  money: (value) => `$${value % 1 && Number(value.toFixed(2)) === value ? value.toFixed(2) : formatCompact(value)}`,
  count: formatCompact,
  rate: (value) => `${Math.round(value * 100)}%`,
};

function axisOf(points: SeriesPoint[], scale: Scale): Axis {
  const values = points.flatMap(({ value, previous }) => [value ?? [], previous?.value ?? []].flat());
  return scale === 'rate' ? rateAxis(Math.min(...values)) : amountAxis(Math.max(...values), scale === 'count');
}

interface TipProps {
  points: SeriesPoint[];
  action: string;
  /** Tells the chart which point Enter opens. */
  shown: RefObject<SeriesPoint | undefined>;
}

function PointTip({ points, action, shown }: TipProps): ReactNode {
  const point = points[Number(useActiveTooltipLabel())];
  useEffect(() => {
    shown.current = point;
  });
  if (!point) return null;
  return (
    <Tip>
      <TipRow {...point} title={point.running ? `${point.title}, so far` : point.title} />
      {point.previous && <TipRow {...point.previous} />}
      <small>{action}</small>
    </Tip>
  );
}

export function TimePlot({ title, scale, unit, backdrop, points }: Series & { title: string }): ReactNode {
  const navigate = useNavigate();
  const shown = useRef<SeriesPoint>(undefined);
  const open = (point?: SeriesPoint): void => point && navigate(point.href);
  const compared = backdrop !== undefined;
  const asLine = scale === 'rate';
  const action = unit === 'hour' ? 'Click to see its sessions' : `Click to see this ${unit}`;
  const data = points.map(({ value, running, previous }, index) => ({
    index,
    value,
    running,
    paired: compared,
    earlier: previous?.value ?? null,
    finished: running ? null : value,
    unfinished: running || points[index + 1]?.running ? value : null,
  }));
  const line = { ...STILL, stroke: COLOR, strokeWidth: 2, dot: false, activeDot: false };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the chart inside, which takes the focus.
    <div style={CHART_SIZE} onKeyDown={(event) => event.key === 'Enter' && open(shown.current)}>
      <ComposedChart
        responsive
        style={CHART_SIZE}
        aria-label={`${title}. Arrow keys move, Enter opens.`}
        data={data}
        margin={MARGIN}
        barCategoryGap="12%"
        barGap={0}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...X_AXIS}
          dataKey="index"
          scale="band"
          interval="equidistantPreserveStart"
          tickFormatter={(index: number) => points[index]?.tick ?? ''}
        />
        <YAxis {...Y_AXIS} tickFormatter={TICKS[scale]} {...axisOf(points, scale)} />
        <Tooltip
          {...STILL}
          filterNull={false}
          cursor={{ stroke: 'var(--line-strong)' }}
          content={<PointTip points={points} action={action} shown={shown} />}
        />
        {!asLine && compared && <Bar {...STILL} dataKey="earlier" fill={EARLIER_COLOR} shape={EarlierColumn} />}
        {!asLine && <Bar {...STILL} dataKey="value" shape={Column} />}
        {asLine && compared && <Line {...line} dataKey="earlier" stroke={EARLIER_COLOR} />}
        {asLine && (
          <>
            <Line {...line} dataKey="finished" />
            <Line {...line} dataKey="unfinished" strokeDasharray="4 4" />
            <Line {...line} dataKey="value" stroke="none" dot={Point} activeDot={{ fill: COLOR, stroke: COLOR }} />
          </>
        )}
        <ClickLayer buckets={points.length} onPick={(index) => open(points[index])} />
      </ComposedChart>
    </div>
  );
}
