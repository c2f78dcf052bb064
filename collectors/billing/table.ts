// Finds the header and the rows in a CSV that may have been through a spreadsheet.
import Papa from 'papaparse';
import { TooLarge, UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import { printable } from '@/lib/core/text';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 50;
/** Parsing costs by the cell, and millions of empty ones fit in a small file. A real export meets the size limit first. */
const MOST_LINES = 500_000;
const MOST_CELLS = 6_000_000;
export const HEAD_CHARS = 2 ** 16;
/** What tools that re-save a file write in an empty cell. */
const BLANK = /^(n\/?a|null|none|nan)?$/i;
/** Anthropic's "does not apply", and the accountants' zero. */
const DASH = /^(\$ *)?(-{1,2}|[–—])$/;
const SUM_LABEL = /^(grand |sub)?(totals?|sum|summe|gesamt)\b/i;

export interface Row {
  line: number;
  cells: string[];
}

export interface Layout {
  /** Columns that together tell this export from any other file. The first holds a row's date. */
  signature: [string, ...string[]];
  required: string[];
  title: string;
}

/** Case, spaces and punctuation do not matter: `Input (w/o Cache Write)` is `inputwocachewrite`. */
const keyOf = (column: string): string => column.toLowerCase().replace(/[^a-z0-9]/g, '');

export function faultAt(line: number, column: string, value: string, problem: string): UserError {
  return new UserError(`Line ${line}: ${column} is "${printable(value.slice(0, 60))}", which ${problem}`);
}

function refuseOver(most: number, what: string, text: string, separator: string): void {
  for (let [count, at] = [0, text.indexOf(separator)]; at !== -1; at = text.indexOf(separator, at + 1)) {
    if (++count > most) throw new TooLarge(`It has over ${countOf(most, what)}. Export a shorter period at a time.`);
  }
}

function rowsIn(text: string, delimiter: string): (Row & { broken: boolean })[] {
  refuseOver(MOST_LINES, 'line', text, '\n');
  refuseOver(MOST_CELLS, 'cell', text, delimiter);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const broken = new Set(errors.map(({ row }) => row));
  let next = 1;
  return data.map((cells, index) => {
    const line = next;
    next += cells.reduce((lines, cell) => lines + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1);
    return { line, cells: cells.map((cell) => cell.normalize('NFKC').trim()), broken: broken.has(index) };
  });
}

const withOneNewline = (text: string): string => text.replace(/\r\n?/g, '\n');

export function findHeader<Kind extends Layout>(
  text: string,
  layouts: Kind[],
): { layout: Kind; delimiter: string; line: number } | undefined {
  const lines = withOneNewline(text.slice(0, HEAD_CHARS)).split('\n', MOST_TITLE_ROWS);
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const keys = new Set(line.split(delimiter).map(keyOf));
      const layout = layouts.find(({ signature }) => signature.every((column) => keys.has(keyOf(column))));
      if (layout) return { layout, delimiter, line: index + 1 };
    }
  }
  return undefined;
}

export class Table {
  readonly rows: Row[];
  readonly delimiter: string;
  readonly #keys: string[];
  readonly #indexes = new Map<string, number>();

  constructor(text: string, { layout, delimiter, line }: { layout: Layout; delimiter: string; line: number }) {
    // The titles are blanked rather than parsed, since a lone quote in one would swallow the header.
    const body = withOneNewline(text).replace(new RegExp(`^(?:[^\\n]*\\n){${line - 1}}`), '\n'.repeat(line - 1));
    const [header, ...rest] = rowsIn(body, delimiter).slice(line - 1);
    this.delimiter = delimiter;
    this.#keys = header?.cells.map(keyOf) ?? [];
    const missing = layout.required.filter((column) => !this.has(column));
    if (missing.length > 0) {
      throw new UserError(`It looks like ${layout.title}, but has no column ${missing.join(' or ')}. Export it again.`);
    }
    this.rows = rest.filter((row) => this.#isData(row, layout.signature[0]));
  }

  #isData({ line, cells, broken }: Row & { broken: boolean }, dateColumn: string): boolean {
    if (broken) throw new UserError(`Line ${line} has a quotation mark that is not closed. Export the file again.`);
    const first = cells.find(Boolean);
    if (!first) return false;
    // With the columns reordered, a row of data may start with a workspace named "Total Rewards".
    const date = cells[this.#indexOf(dateColumn)] ?? '';
    if ((first.startsWith('#') || SUM_LABEL.test(first)) && (date === first || !/\d/.test(date))) return false;
    if (cells.every((cell, index) => keyOf(cell) === (this.#keys[index] ?? ''))) return false;
    // A note under the table fills one cell, and unlike a row that was cut short it starts with a word.
    if (cells.filter(Boolean).length === 1 && /^\p{L}/u.test(first)) return false;
    if (!cells.slice(this.#keys.length).some(Boolean)) return true;
    throw new UserError(
      `Line ${line} has more cells than the header has columns, as when a number holds an unquoted comma. Export the file again.`,
    );
  }

  #indexOf(column: string): number {
    const known = this.#indexes.get(column);
    if (known !== undefined) return known;
    const index = this.#keys.indexOf(keyOf(column));
    if (this.#keys.includes(keyOf(column), index + 1)) {
      throw new UserError(`It has two columns named ${column}. Delete one.`);
    }
    this.#indexes.set(column, index);
    return index;
  }

  has(column: string): boolean {
    return this.#indexOf(column) >= 0;
  }

  /** Whether the row ends before the column. */
  lacks({ cells }: Row, column: string): boolean {
    return this.#indexOf(column) >= cells.length;
  }

  /** Empty for a blank cell and for a column that is not there. */
  text({ cells }: Row, column: string, forDash = ''): string {
    const written = cells[this.#indexOf(column)] ?? '';
    if (/^\d/.test(written)) return written;
    // Excel keeps a cell as text with ="…" or a leading apostrophe.
    const cell = written.replace(/^="(.*)"$|^'(.*)$/, '$1$2');
    return BLANK.test(cell) ? '' : DASH.test(cell) ? forDash : cell;
  }
}
