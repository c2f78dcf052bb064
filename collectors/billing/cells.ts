// Typed cells. One that could be read two ways is read as the file's other cells require, or else refused.
import { DATE_ORDERS, DECIMAL_MARKS, type Notation, parseNanoUsd } from '@/lib/core/billing/lines';
import { DAY_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { utcDay } from '@/lib/core/instants';
import { EARLIEST_TIME } from '@/lib/core/limits';
import { type DateOrder, dateReader, orderImpliedBy } from './dates';
import { type DecimalMark, isRounded, plainCount, plainNumber } from './numbers';
import { faultAt, type Row, type Table } from './table';

/** A clock may be set to the wrong day. */
const MOST_AHEAD_MS = 2 * DAY_MS;
const AGAIN = 'Correct it, or export the file again.';

/** Which columns hold what. */
export interface Kinds {
  date: string;
  counts: string[];
  amounts: string[];
  /** Those in which the provider leaves a zero blank. Any other blank is a lost figure. */
  sparse?: string[];
}

/** The readings that some cell allows as its only one. */
function required<Way>(ways: readonly Way[], readings: Iterable<(way: Way) => unknown>): Way[] {
  const found = new Set<Way>();
  for (const read of readings) {
    const [only, another] = ways.filter((way) => read(way) !== undefined);
    if (only && !another) found.add(only);
  }
  return [...found];
}

export class Cells {
  readonly table: Table;
  readonly #kinds: Kinds;
  readonly #readDate = dateReader();
  readonly #marks: readonly DecimalMark[];
  readonly #orders: readonly DateOrder[];

  constructor(table: Table, kinds: Kinds, notation: Notation) {
    [this.table, this.#kinds] = [table, kinds];
    // Plain digits and ISO dates, which most cells are, read the same every way.
    const distinct = (columns: string[]): string[] => {
      const found = new Set<string>();
      for (const column of columns.filter((name) => table.has(name))) {
        for (const row of table.rows) {
          const cell = table.text(row, column);
          if (!/^\d*$|^\d{4}-/.test(cell)) found.add(cell);
        }
      }
      return [...found];
    };
    const marks = required(DECIMAL_MARKS, [
      ...distinct(kinds.counts).map((cell) => (mark: DecimalMark) => plainCount(cell, mark)),
      ...distinct(kinds.amounts).map((cell) => (mark: DecimalMark) => plainNumber(cell, mark)),
    ]);
    // Between commas, as the providers write them, a point is the decimal mark.
    const mark = notation.decimal ?? (marks.length === 1 ? marks[0] : undefined);
    const usual =
      marks.length === 0 && table.delimiter === ',' && !distinct(kinds.amounts).some((cell) => cell.includes(','));
    this.#marks = mark ? [mark] : usual ? ['point'] : DECIMAL_MARKS;

    const dates = distinct([kinds.date]);
    const orders = required(
      DATE_ORDERS,
      dates.map((cell) => (order) => this.#readDate(cell, order)),
    );
    const implied = orders.length === 0 ? dates.map(orderImpliedBy).find(Boolean) : undefined;
    const order = notation.dates ?? (orders.length === 1 ? orders[0] : implied);
    this.#orders = order ? [order] : DATE_ORDERS;
  }

  text(row: Row, column: string): string {
    return this.table.text(row, column);
  }

  #mayBeBlank(column: string): boolean {
    return !this.table.has(column) || Boolean(this.#kinds.sparse?.includes(column));
  }

  #number(row: Row, column: string, read: typeof plainNumber, expected: string): string {
    if (this.table.lacks(row, column)) {
      throw new UserError(
        `Line ${row.line} ends before the column ${column}, so the file may be cut short. Export it again.`,
      );
    }
    const cell = this.table.text(row, column, '0') || (this.#mayBeBlank(column) ? '0' : '');
    if (!cell) throw new UserError(`Line ${row.line} has no number for ${column}. Write 0, or export the file again.`);
    if (/^\d{1,15}$/.test(cell)) return cell;
    const [plain, other] = this.#marks.flatMap((mark) => read(cell, mark) ?? []);
    if (plain === undefined) throw faultAt(row.line, column, cell, `is not ${expected}. ${AGAIN}`);
    if (other === undefined || Number(other) === Number(plain)) return plain;
    const fix = 'Say which mark is the decimal one: --decimal point or --decimal comma.';
    throw faultAt(row.line, column, cell, `could be ${Number(plain)} or ${Number(other)}. ${fix}`);
  }

  count(row: Row, column: string): number {
    const plain = this.#number(row, column, plainCount, 'a whole number of zero or more');
    if (!isRounded(plain)) return Number(plain);
    throw faultAt(
      row.line,
      column,
      plain,
      'a spreadsheet has rounded. Import the original, or format the column as a number.',
    );
  }

  nanoUsd(row: Row, column: string): number {
    const plain = this.#number(row, column, plainNumber, 'an amount in US dollars');
    const nanoUsd = parseNanoUsd(plain, 'dollars');
    if (nanoUsd === undefined) throw faultAt(row.line, column, plain, `is too large for one line. ${AGAIN}`);
    return nanoUsd;
  }

  /** `column` must be written as the date column is. */
  instant(row: Row, column = this.#kinds.date): number {
    const cell = this.text(row, column);
    const [at, other] = this.#orders.flatMap((order) => this.#readDate(cell, order) ?? []);
    if (at === undefined) throw faultAt(row.line, column, cell, 'is not a date. Write it like 2026-12-31.');
    if (other !== undefined && other !== at) {
      const [first, second] = [at, other].map(utcDay);
      throw faultAt(
        row.line,
        column,
        cell,
        `could be ${first} or ${second}. Say which comes first: --dates dmy or --dates mdy.`,
      );
    }
    if (at >= EARLIEST_TIME && at <= Date.now() + MOST_AHEAD_MS) return at;
    throw faultAt(row.line, column, cell, `is ${at < EARLIEST_TIME ? 'before 2020' : 'in the future'}. ${AGAIN}`);
  }
}
