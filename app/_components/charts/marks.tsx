import type { MouseEvent, ReactNode } from 'react';
import { type BarShapeProps, type DotItemDotProps, Rectangle, usePlotArea, ZIndexLayer } from 'recharts';
import { COLOR } from './parts';

const ROUNDED: [number, number, number, number] = [3, 3, 0, 0];
/** How far paired bars reach into each other, as a share of their width. */
const OVERLAP = 0.55;

const TOPMOST = 3000;

/** Finds the bucket from the click itself. The chart's own click reports the last one hovered, which a tap never sets. */
export function ClickLayer({ buckets, onPick }: { buckets: number; onPick(index: number): void }): ReactNode {
  const area = usePlotArea();
  function pick({ clientX, currentTarget }: MouseEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.floor(((clientX - left) / width) * buckets));
  }
  return (
    <ZIndexLayer zIndex={TOPMOST}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the chart around it takes the keyboard. */}
      <rect {...area} fill="transparent" cursor="pointer" onClick={pick} />
    </ZIndexLayer>
  );
}

export function Column({ x, y, width, height, payload }: BarShapeProps): ReactNode {
  const reach = payload.paired ? width * OVERLAP : 0;
  const look = payload.running
    ? { fill: 'var(--accent-wash)', stroke: COLOR, strokeDasharray: '3 3' }
    : { fill: COLOR };
  return <Rectangle x={x - reach} y={y} width={width + reach} height={height} radius={ROUNDED} {...look} />;
}

export function EarlierColumn({ x, y, width, height, fill }: BarShapeProps): ReactNode {
  return <Rectangle x={x} y={y} width={width * (1 + OVERLAP)} height={height} radius={ROUNDED} fill={fill} />;
}

/** Every point has a dot, or one between two gaps would not show. */
export function Point({ cx, cy, payload }: DotItemDotProps): ReactNode {
  if (payload.value === null) return null;
  const look = payload.running ? { r: 3.5, fill: 'var(--surface)' } : { r: 1.75, fill: COLOR };
  return <circle cx={cx} cy={cy} stroke={COLOR} strokeWidth={1.5} {...look} />;
}
