import { stringify } from 'csv-stringify/sync';

type Row = Record<string, unknown>;

/** A list becomes one cell, and an object of counts becomes one column per key. */
function flatten(row: object): Row {
  const cellOf = (item: unknown): string =>
    typeof item === 'object' ? Object.values(item ?? {}).join(' ') : `${item}`;
  const entries = Object.entries(row).flatMap(([name, value]): [string, unknown][] => {
    if (Array.isArray(value)) return [[name, value.map(cellOf).join('; ')]];
    if (typeof value !== 'object' || value === null) return [[name, value]];
    return Object.entries(value).map(([key, inner]) => [`${name}.${key}`, inner]);
  });
  return Object.fromEntries(entries);
}

/** Text that a spreadsheet would run as a formula is escaped. Numbers, negative ones too, stay numbers. */
export function toCsv(rows: object[], columnsIfEmpty: string[] = []): string {
  const flat = rows.map(flatten);
  const columns = rows.length > 0 ? [...new Set(flat.flatMap((row) => Object.keys(row)))] : columnsIfEmpty;
  const cast = { boolean: String, number: (value: number) => ({ value: String(value), escape_formulas: false }) };
  const records = flat.map((row) => columns.map((column) => row[column]));
  return columns.length === 0 ? '' : stringify([columns, ...records], { escape_formulas: true, cast });
}
