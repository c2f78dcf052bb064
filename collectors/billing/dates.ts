// Dates as spreadsheets write them. One without a zone is in UTC, as in every export.
import { DateTime } from 'luxon';
import type { Notation } from '@/lib/core/billing/lines';

export type DateOrder = NonNullable<Notation['dates']>;

const UTC = { zone: 'UTC', locale: 'en-US' };
const NATIVE = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(\.\d{3})?Z$/;
const CLOCK =
  /(?:,? (?:at )?|T)(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = ['yyyy M d', 'yyyyMMdd', 'yyyy MMM d'];
const WITH_MONTH_NAME = ['d MMM yy', 'd MMMM yy', 'MMM d yy', 'MMMM d yy'];
/** Excel counts days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;

/** A point between the numbers is written only where the day comes first. */
export function orderImpliedBy(cell: string): DateOrder | undefined {
  return /^\d{1,2}\. ?\d{1,2}\./.test(cell) ? 'dmy' : undefined;
}

function midnightOf(text: string, order: DateOrder): number | undefined {
  const words = text
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .replace(/\bsept\b/i, 'Sep');
  const spaced = words.replace(/[-/., ]+/g, ' ').trim();
  for (const format of [...YEAR_FIRST, order === 'dmy' ? 'd M yy' : 'M d yy', ...WITH_MONTH_NAME]) {
    const date = DateTime.fromFormat(spaced, format, UTC);
    if (date.isValid) return date.toMillis();
  }
  return undefined;
}

/** Reads instants, at least to the minute. Many rows share a day, so each day is parsed once. */
export function dateReader(): (cell: string, order: DateOrder) => number | undefined {
  const midnights = new Map<string, number | undefined>();
  return (cell, order) => {
    if (NATIVE.test(cell)) return Date.parse(cell) || undefined;
    if (/^\d{10}([.,]0+)?$/.test(cell)) return Number.parseInt(cell, 10) * 1000;
    if (/^\d{13}$/.test(cell)) return Number(cell);
    if (/^\d{5}([.,]\d+)?$/.test(cell)) {
      return Math.round((Number(cell.replace(',', '.')) - SERIAL_OF_1970) * 86_400) * 1000;
    }
    if (cell.length > 80) return undefined;

    const text = cell.replace(/\s+/g, ' ');
    const [clock = '', hours = '0', minutes = '0', half, offsetHours = '0', offsetMinutes = '0'] =
      CLOCK.exec(text) ?? [];
    const day = text.slice(0, text.length - clock.length);
    const key = `${order} ${day}`;
    if (!midnights.has(key)) midnights.set(key, midnightOf(day, order));
    const midnight = midnights.get(key);
    if (midnight === undefined || Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return undefined;
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
    const offset = Number(offsetHours) * 60 + Number(offsetMinutes) * (offsetHours.startsWith('-') ? -1 : 1);
    return midnight + (hour * 60 + Number(minutes) - offset) * 60_000;
  };
}
