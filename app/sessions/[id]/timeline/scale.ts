// Time along the axis. Pauses of the whole session are squeezed, or one night would push a day's work into a sliver.
import type { Timeline } from '@/lib/core/answers';
import { countWhile } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';

const PAUSE_MS = 10 * MINUTE_MS;
const PAUSE_SHARE = { each: 0.02, all: 0.25 };
const SHORTEST_SPAN_MS = 1000;
const SURROUNDINGS = { share: 0.05, leastMs: MINUTE_MS };

/** A stretch of the axis. Positions are milliseconds, less what was squeezed out before them. */
export type Span = [from: number, to: number];

export interface Scale {
  length: number;
  pauses: Span[];
  positionOf(at: number): number;
  timeAt(position: number): number;
}

/** How many of the ascending values are below the given one. */
export const countBelow = (values: number[], limit: number): number => countWhile(values, (value) => value < limit);

function interpolate(xs: number[], ys: number[], x: number): number {
  const next = countBelow(xs, x);
  const last = Math.max(next - 1, 0);
  const [x0 = 0, y0 = 0, x1 = x0, y1 = y0] = [xs[last], ys[last], xs[next], ys[next]];
  return y0 + (x - x0) * (x1 > x0 ? (y1 - y0) / (x1 - x0) : 1);
}

export function scaleOf({ startedAt, lanes }: Timeline): Scale {
  const start = Date.parse(startedAt);
  const offsets = lanes.flatMap(({ points, marks }) => [...points.offsetMs, ...marks.map(({ offsetMs }) => offsetMs)]);
  const gaps: Span[] = [];
  let [end, busy] = [0, 0];
  for (const offset of Float64Array.from(offsets).sort()) {
    if (offset - end > PAUSE_MS) gaps.push([start + end, start + offset]);
    else busy += offset - end;
    end = offset;
  }

  const share = Math.min(PAUSE_SHARE.each, PAUSE_SHARE.all / gaps.length);
  const width = Math.min(Math.max(busy * share, SHORTEST_SPAN_MS), PAUSE_MS);
  let squeezed = 0;
  const pauses = gaps.map(([from, to]): Span => {
    const position = from - start - squeezed;
    squeezed += to - from - width;
    return [position, position + width];
  });
  const [times, positions] = [
    [start, ...gaps.flat()],
    [0, ...pauses.flat()],
  ];
  return {
    length: Math.max(end - squeezed, SHORTEST_SPAN_MS),
    pauses,
    positionOf: (at) => interpolate(times, positions, at),
    timeAt: (position) => interpolate(positions, times, position),
  };
}

/** The nearest span of that size that lies within the axis. */
export function confine([from, to]: Span, length: number): Span {
  const size = Math.min(Math.max(to - from, SHORTEST_SPAN_MS), length);
  const start = Math.min(Math.max(from, 0), length - size);
  return [start, start + size];
}

/** Closer by a factor, keeping one position where it is on screen. */
export function zoom([from, to]: Span, factor: number, anchor: number): Span {
  const possible = Math.min(factor, (to - from) / SHORTEST_SPAN_MS);
  return [anchor - (anchor - from) / possible, anchor + (to - anchor) / possible];
}

/** A stretch with enough on either side to show what led to it and what followed. */
export function around([from, to]: Span, length: number): Span {
  const margin = Math.max(length * SURROUNDINGS.share, SURROUNDINGS.leastMs);
  return [from - margin, Math.max(from, to) + margin];
}
