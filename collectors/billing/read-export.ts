import { type BillExport, billLine, type ExportRow, type Notation } from '@/lib/core/billing/lines';
import { groupBy } from '@/lib/core/collections';
import { DAY_MS, HOUR_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { utcDay } from '@/lib/core/instants';
import { cleanName, printable } from '@/lib/core/text';
import { shortHash } from '../hash';
import { ANTHROPIC_COST, ANTHROPIC_USAGE } from './anthropic';
import { Cells } from './cells';
import { CURSOR_EVENTS } from './cursor';
import type { ExportFormat } from './format';
import { OPENAI_COST, OPENAI_EMPTY_HEADER, OPENAI_USAGE } from './openai';
import { findHeader, HEAD_CHARS, type Row, Table } from './table';

const FORMATS = [ANTHROPIC_USAGE, ANTHROPIC_COST, OPENAI_USAGE, OPENAI_COST, CURSOR_EVENTS];
const MOST_ORGANISATIONS = 100;
const NO_USAGE = 'It has no usage in it. Export a period that has some.';

export const isBillingExport = (head: string): boolean => findHeader(head, FORMATS) !== undefined;

function whyUnknown(head: string): string {
  if (head.trim() === '') return 'It is empty. Export it again.';
  if (head.startsWith('PK\x03\x04')) return 'It is a workbook or an archive, not a CSV. Save it as "CSV UTF-8".';
  if (head.includes('\0')) return 'It is not text, or is UTF-16 without a byte-order mark. Save it as "CSV UTF-8".';
  if (OPENAI_EMPTY_HEADER.test(head)) return NO_USAGE;
  const known = FORMATS.map(({ title, signature }) => `${title} (${signature.join(', ')})`).join('; ');
  const start = printable(
    head
      .trim()
      .split(/[\r\n]/, 1)[0]
      ?.slice(0, 60) ?? '',
  );
  return `No row has the columns of a known export. It starts "${start}". Known are: ${known}.`;
}

function marksIn({ marks }: ExportFormat, cells: Cells, rows: Row[]): string[] {
  const names = new Set(rows.map((row) => marks.map((column) => cells.text(row, column).toLowerCase()).join('\n')));
  return [...names].filter((name) => name.trim()).map((name) => shortHash(name));
}

/** One export per organisation in the file. Any line that cannot be read refuses the whole file. */
export function readExport(text: string, notation: Notation = {}): BillExport[] {
  const header = findHeader(text, FORMATS);
  if (!header) throw new UserError(whyUnknown(text.slice(0, HEAD_CHARS)));
  const format = header.layout;
  const cells = new Cells(new Table(text, header), format, notation);
  const dated = cells.table.rows.map((row) => ({ row, at: format.start?.(cells, row) ?? cells.instant(row) }));
  const used = dated.filter(({ row }) => !format.isIdle?.(cells, row));
  if (used.length === 0) throw new UserError(NO_USAGE);

  const starts = [...new Set(dated.map(({ at }) => at - (at % DAY_MS)))].sort((a, b) => a - b);
  const days = new Map(starts.map((start) => [start, utcDay(start)]));
  const dayOf = (at = 0): string => days.get(at - (at % DAY_MS)) ?? '';
  const hourly = dated.some(({ at }) => at % DAY_MS !== 0);
  function rowOf({ row, at }: { row: Row; at: number }): ExportRow {
    const line = billLine(format.line(cells, row));
    const hour = hourly ? `${Math.floor((at % DAY_MS) / HOUR_MS)}` : '';
    return { day: dayOf(at), line, parts: { hour, ...format.parts?.(cells, row, line) } };
  }

  const organisations = groupBy(used, ({ row }) =>
    cleanName(format.organisation ? cells.text(row, format.organisation) : ''),
  );
  if (organisations.size > MOST_ORGANISATIONS)
    throw new UserError(`It names over ${MOST_ORGANISATIONS} organisations. Export fewer at a time.`);
  // Rows that name no organisation belong with the rest, if that is of one.
  const named = [...organisations.keys()].filter(Boolean);
  const groups = named.length > 1 ? [...organisations] : [[named[0] ?? '', used] as const];
  return groups.map(([organisation, own]) => ({
    provider: format.provider,
    report: format.report,
    organisation: organisation || null,
    marks: marksIn(
      format,
      cells,
      own.map(({ row }) => row),
    ),
    from: dayOf(starts[0]),
    to: dayOf(starts.at(-1)),
    rows: own.map(rowOf),
  }));
}
