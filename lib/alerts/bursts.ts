import { lastOf } from '@/lib/core/collections';

export interface Burst<Event> {
  /** Every event that lies in some window which reaches the threshold. */
  events: Event[];
  /** The most that any window holds. */
  peak: number;
}

/** Slides a window over events that are in time order. */
export function burstOf<Event extends { at: number }>(
  ordered: Event[],
  windowMs: number,
  threshold: number,
  weigh: (event: Event) => number = () => 1,
): Burst<Event> {
  const events: Event[] = [];
  let [first, taken, held, peak] = [0, 0, 0, 0];
  for (const [last, event] of ordered.entries()) {
    held += weigh(event);
    for (let oldest = ordered[first]; oldest && oldest.at < event.at - windowMs; oldest = ordered[first]) {
      held -= weigh(oldest);
      first += 1;
    }
    peak = Math.max(peak, held);
    if (held < threshold) continue;
    for (const within of ordered.slice(Math.max(first, taken), last + 1)) events.push(within);
    taken = last + 1;
  }
  return { events, peak };
}

/** Cuts events that are in time order wherever none came for longer than the gap. */
export function episodesOf<Event extends { at: number }>(ordered: Event[], gapMs: number): [Event, ...Event[]][] {
  const episodes: [Event, ...Event[]][] = [];
  for (const event of ordered) {
    const current = episodes.at(-1);
    if (current && event.at - lastOf(current).at <= gapMs) current.push(event);
    else episodes.push([event]);
  }
  return episodes;
}
