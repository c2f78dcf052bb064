/** Of an even number of values, `between` chooses from the middle two. */
export function median(values: number[], between = (low: number, high: number) => (low + high) / 2): number {
  const sorted = values.toSorted((a, b) => a - b);
  return between(sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]);
}
