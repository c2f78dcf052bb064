import { DAY_MS } from '@/lib/core/durations';

/** A longer silence may be a holiday or a stopped collector, and shows nothing. */
const MOST_GAP_DAYS = 7;

/** The least that counts as "lately": both of these. */
export const RECENT = { days: 14, sessions: 20 };

interface Timed {
  at: number;
}

export const dayNumber = (at: number): number => Math.floor(at / DAY_MS);

/** Cuts items that are in order of time. */
export function byDay<Item>(items: Item[], timeOf: (item: Item) => number): [day: number, items: Item[]][] {
  const days: [number, Item[]][] = [];
  let open: [number, Item[]] = [Number.NaN, []];
  for (const item of items) {
    const day = dayNumber(timeOf(item));
    if (day !== open[0]) {
      open = [day, []];
      days.push(open);
    }
    open[1].push(item);
  }
  return days;
}

export const gapDays = (from: Timed, to: Timed): number =>
  Math.min(dayNumber(to.at) - dayNumber(from.at), MOST_GAP_DAYS);

/** The calendar days from the first to the last, both included. They come oldest first. */
export function daysCovered(moments: Timed[]): number {
  return moments.reduce((days, moment, nth) => days + (nth === 0 ? 1 : gapDays(moments[nth - 1] as Timed, moment)), 0);
}

/** The shortest stretch at the end that is long enough, in whole days. It is all there is, if that is less. */
export function lately<Moment extends Timed>(moments: Moment[]): Moment[] {
  let days = 1;
  for (let first = moments.length - 1; first > 0; first -= 1) {
    const gap = gapDays(moments[first - 1] as Timed, moments[first] as Timed);
    if (gap > 0 && days >= RECENT.days && moments.length - first >= RECENT.sessions) return moments.slice(first);
    days += gap;
  }
  return moments;
}
