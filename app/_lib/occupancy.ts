import type { Occupancy } from '@/lib/core/answers';

/** Where each compaction falls among the turns: halfway between the last one before it and the first one after. */
export function compactionPositions({ points, compactions }: Occupancy): number[] {
  return compactions.map(({ at }) => {
    const next = points.findIndex((point) => Date.parse(point.at) > Date.parse(at));
    return next < 0 ? Math.max(points.length - 1, 0) : Math.max(next - 0.5, 0);
  });
}

/** At most `most` values, each the highest of its stretch, so that no peak is lost. */
export function thin(values: number[], most: number): number[] {
  if (values.length <= most) return values;
  const edge = (index: number): number => Math.floor((index * values.length) / most);
  return Array.from({ length: most }, (_, index) => Math.max(...values.slice(edge(index), edge(index + 1))));
}
