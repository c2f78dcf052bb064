import type { BillLine, BillProvider, BillReport } from '@/lib/core/billing/lines';
import type { Cells, Kinds } from './cells';
import type { Layout, Row } from './table';

/** One kind of export. Only it knows the columns' names. */
export interface ExportFormat extends Layout, Kinds {
  provider: BillProvider;
  report: BillReport;
  /** Columns that help to recognise the account. They may be names, which change. */
  marks: string[];
  organisation?: string;
  /** When the row's period starts, if the date column alone does not say. */
  start?(cells: Cells, row: Row): number;
  /** What keeps the row apart from others of its hour and model, in any export. Never a name that can change. */
  parts?(cells: Cells, row: Row, line: BillLine): Record<string, string>;
  /** Whether the row only says that nothing happened in its period. */
  isIdle?(cells: Cells, row: Row): boolean;
  line(cells: Cells, row: Row): Partial<BillLine>;
}
