// Every export gives a lower bound of a day: it may be filtered, or taken early. So copies are compared, never added,
// and only pieces that cannot overlap are summed. Each step takes a maximum, so order and repetition change nothing.

import type { Exported } from '@/db/schema';
import {
  type BillLine,
  billLine,
  COUNTS,
  compactLines,
  type ExportRow,
  nanoUsdIn,
  tokensIn,
} from '@/lib/core/billing/lines';
import { lineName } from '@/lib/core/billing/names';
import { groupBy, sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';

/** What rounding each of a day's lines to a nanodollar can leave over. */
const ROUNDING_NANO_USD = 10_000;

export interface DayState {
  day: string;
  exported: Exported;
  importedAt: number | null;
  pulled: BillLine[];
  pulledAt: number | null;
}

function compareSize(a: BillLine[], b: BillLine[]): number {
  return tokensIn(a) - tokensIn(b) || Math.abs(nanoUsdIn(a)) - Math.abs(nanoUsdIn(b));
}

function fullest(copies: BillLine[][]): BillLine[] {
  const knownAmounts = (lines: BillLine[]): number => lines.filter(({ nanoUsd }) => nanoUsd !== null).length;
  const spelling = (lines: BillLine[]): string => JSON.stringify(compactLines(lines));
  return copies.reduce((a, b) => {
    const order = compareSize(a, b) || knownAmounts(a) - knownAmounts(b) || (spelling(a) > spelling(b) ? 1 : -1);
    return order > 0 ? a : b;
  });
}

/** Cursor has a piece per request, so their size matters. */
function withoutDefaults(line: BillLine): Partial<BillLine> {
  return Object.fromEntries(
    Object.entries(line).filter(([field, value]) => value || (field === 'nanoUsd' && value === 0)),
  );
}

/** One export's rows of one day, as the pieces that another export split the same way could hold too. */
export function piecesOf(rows: [ExportRow, ...ExportRow[]]): Exported {
  const models = new Map(
    [...groupBy(rows, ({ line }) => line.model)].map(([model, [{ line }]]) => [model, lineName(line)]),
  );
  const partOf = ({ parts, line }: ExportRow, name: string): unknown =>
    name === 'model' ? models.get(line.model) : parts[name];
  const names = ['model', ...Object.keys(rows[0].parts)].filter((name) => rows.some((row) => partOf(row, name))).sort();
  const pieces: Exported[string] = {};
  for (const [key, group] of groupBy(rows, (row) => JSON.stringify(names.map((name) => partOf(row, name))))) {
    pieces[key] = compactLines(group.map(({ line }) => line)).map(withoutDefaults);
  }
  return { [names.join()]: pieces };
}

/** How the pieces that both hold compare: -1 if one is smaller in the added export, 0 if equal, 1 if larger. */
export type Signs = Set<number>;

/** Keeps the fullest copy of each piece. */
export function withExport(stored: Exported, added: Exported): { exported: Exported; signs: Signs } {
  const exported = { ...stored };
  const signs: Signs = new Set();
  for (const [shape, pieces] of Object.entries(added)) {
    const merged = { ...stored[shape] };
    for (const [key, piece] of Object.entries(pieces)) {
      const known = merged[key]?.map(billLine);
      merged[key] = piece;
      if (!known) continue;
      const lines = piece.map(billLine);
      const order = compareSize(lines, known);
      // Two zeros are no sign of being copies.
      if (order !== 0 || compareSize(lines, []) !== 0) signs.add(Math.sign(order));
      merged[key] = fullest([known, lines]).map(withoutDefaults);
    }
    exported[shape] = merged;
  }
  return { exported, signs };
}

/** What a total has beyond the lines that name a model. */
function remainder(total: BillLine[], named: BillLine[]): BillLine[] {
  const nanoUsd = nanoUsdIn(total) - nanoUsdIn(named);
  const rest = billLine({ nanoUsd: nanoUsd > ROUNDING_NANO_USD ? nanoUsd : null });
  for (const kind of COUNTS) {
    rest[kind] = Math.max(0, sumOf(total, (line) => line[kind]) - sumOf(named, (line) => line[kind]));
  }
  return rest.nanoUsd !== null || tokensIn([rest]) > 0 ? [rest] : [];
}

function exportedLines(exported: Exported): BillLine[] {
  const shapes = Object.values(exported).map((pieces) => compactLines(Object.values(pieces).flat().map(billLine)));
  if (shapes.length <= 1) return shapes.flat();
  const copies = shapes.flatMap((lines) => [...groupBy(lines, lineName)]).filter(([name]) => name !== null);
  const named = [...groupBy(copies, ([name]) => name).values()].flatMap((same) =>
    fullest(same.map(([, lines]) => lines)),
  );
  const total = fullest(shapes);
  if (named.length === 0) return total;
  return compactLines([...named, ...(total.some(({ model }) => model === null) ? remainder(total, named) : [])]);
}

/** A pull is of the whole organisation and has a date, so once the day has settled it outranks any export. */
export function resolveDay(state: DayState): { lines: BillLine[]; takenAt: number } {
  const { day, pulled, pulledAt, importedAt } = state;
  const exported = exportedLines(state.exported);
  if (pulledAt === null) return { lines: exported, takenAt: importedAt ?? 0 };
  const settled = pulledAt >= Date.parse(day) + 2 * DAY_MS && pulled.length > 0;
  if (settled || compareSize(pulled, exported) >= 0) return { lines: pulled, takenAt: pulledAt };
  return { lines: exported, takenAt: importedAt ?? 0 };
}
