export interface Axis {
  domain: [number, number];
  ticks: number[];
}

const MOST_STEPS = 5;

/** Round ticks from zero to just past `most`. The chart library's own can leave half the plot empty. */
export function amountAxis(most: number, whole: boolean): Axis {
  const top = most > 0 ? most : 1;
  const magnitude = 10 ** Math.floor(Math.log10(top / MOST_STEPS));
  const round = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * MOST_STEPS >= top) ?? 10);
  const step = whole ? Math.max(round, 1) : round;
  const ticks = Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => Number((index * step).toPrecision(3)));
  return { domain: [0, ticks.at(-1) ?? top], ticks };
}

/** Hit rates crowd the top of the scale, where a drop of a few points matters. */
export function rateAxis(lowest: number): Axis {
  const floor = [0.8, 0.6, 0.2].find((candidate) => candidate <= lowest) ?? 0;
  return { domain: [floor, 1], ticks: [0, 1, 2, 3, 4].map((step) => floor + ((1 - floor) * step) / 4) };
}
