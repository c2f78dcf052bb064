/** Epoch milliseconds, as answers give a time. */
export const instant = (at: number): string => new Date(at).toISOString();

export const instantOrNull = (at?: number | null): string | null => (at ? instant(at) : null);

/** Such as `2026-12-31`. */
export const utcDay = (at: number): string => instant(at).slice(0, 10);

/** Such as `2026-12-31 09:00 UTC`. It also takes what `instant` gives. */
export function utcMinute(at: number | string): string {
  return `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
