// The places in a lane where the cursor can rest: each request and each mark.
import type { TimelineMark } from '@/lib/core/answers';
import { ceilingOf, describeOccupancy } from '@/lib/core/context/size';
import { formatCompact, formatCount, formatMoney } from '@/lib/core/format';
import { countBelow } from './scale';
import type { PlacedLane } from './shapes';

export interface Stop {
  position: number;
  offsetMs: number;
  request?: number;
  marks: TimelineMark[];
}

/** In time order. A mark joins the request of the same instant. */
export function stopsOf({ points, positions, marks, markPositions }: PlacedLane): Stop[] {
  const stops = points.offsetMs.map(
    (offsetMs, request): Stop => ({ offsetMs, position: positions[request] ?? 0, request, marks: [] }),
  );
  const byOffset = new Map(stops.map((stop) => [stop.offsetMs, stop]));
  for (const [index, mark] of marks.entries()) {
    const stop = byOffset.get(mark.offsetMs) ?? {
      offsetMs: mark.offsetMs,
      position: markPositions[index] ?? 0,
      marks: [],
    };
    if (!byOffset.has(mark.offsetMs)) stops.push(stop);
    byOffset.set(mark.offsetMs, stop);
    stop.marks.push(mark);
  }
  return stops.sort((a, b) => a.offsetMs - b.offsetMs);
}

function closest(positions: number[], position: number): number | undefined {
  const next = countBelow(positions, position);
  const [before, after] = [positions[next - 1], positions[next]];
  if (before === undefined || after === undefined) return before ?? after;
  return position - before < after - position ? before : after;
}

/** The index of the nearest stop. A mark within reach wins, or a crowd of requests would hide it. */
export function stopNear(lane: PlacedLane, stops: Stop[], position: number, reach = 0): number {
  const distance = (other: number): number => Math.abs(other - position);
  const [mark, request = 0] = [closest(lane.markPositions, position), closest(lane.positions, position)];
  const chosen = mark !== undefined && distance(mark) <= Math.max(reach, distance(request)) ? mark : request;
  return stops.findIndex((stop) => stop.position === chosen && (chosen !== mark || stop.marks.length > 0));
}

export function describeRequest(lane: PlacedLane, request: number): string {
  const [cost, tokens] = [lane.points.costUsd[request], lane.points.tokens[request]];
  const context =
    tokens == null
      ? 'outside the conversation'
      : `context ${formatCompact(tokens)}, ${describeOccupancy(tokens, ceilingOf(lane))}`;
  const which = `Request ${formatCount(request + 1)} of ${formatCount(lane.positions.length)}`;
  return `${which}: ${cost == null ? 'unpriced' : formatMoney(cost)}, ${context}`;
}
