export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
/** A UTC day. A day in a time zone can be longer or shorter: see `calendar.ts`. */
export const DAY_MS = 24 * HOUR_MS;
