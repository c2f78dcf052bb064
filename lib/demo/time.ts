export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function timestamp(at: number): string {
  return new Date(at).toISOString();
}

export function utcDay(at: number): string {
  return timestamp(at).slice(0, 10);
}
