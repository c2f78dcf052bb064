import { countOf } from '../format';

const UNITS = [
  ['day', 1440],
  ['hour', 60],
] as const;

function inUnits(reported: number): [count: number, unit: string] {
  // Some versions of Codex report a window one minute short.
  const minutes = reported % 60 === 59 ? reported + 1 : reported;
  const [unit, size] = UNITS.find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  return [minutes / size, unit];
}

/** A plan's rate-limit window, such as `5 hours` or `7 days`. */
export const describeWindow = (minutes: number): string => countOf(...inUnits(minutes));

/** Such as `5-hour limit`. */
export const describeLimit = (minutes: number): string => `${inUnits(minutes).join('-')} limit`;
