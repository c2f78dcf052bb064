import { MOST_NAME_CHARS } from './limits';

const CONTROLS = /\p{Cc}/gu;
const PLAIN = /^[ -~]*$/;

/** Text that Postgres accepts and a terminal shows as it is: no NULs, escapes or lone surrogates. */
export function printable(text: string): string {
  return PLAIN.test(text) ? text : text.replace(CONTROLS, '\uFFFD').toWellFormed();
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function cleanName(text: string): string {
  return printable(text.length > MOST_NAME_CHARS ? text.slice(0, MOST_NAME_CHARS) : text);
}
