import { jsonb, primaryKey, text } from 'drizzle-orm/pg-core';
import type { BillLine, BillProvider, BillReport } from '@/lib/core/billing/lines';
import { label, schema, wide } from './columns';

const accountColumns = () => ({ provider: label().$type<BillProvider>().notNull(), account: label().notNull() });

/** One organisation at one provider. Whoever writes its days locks this row first. */
export const billAccounts = schema.table(
  'bill_accounts',
  {
    ...accountColumns(),
    organisation: label(),
    marks: jsonb().$type<string[]>().notNull().default([]),
    adminKey: text(),
    triedAt: wide(),
    pulledAt: wide(),
    error: text(),
    importedAt: wide(),
    importedFile: text(),
    changedAt: wide(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.account] })],
);

/** What exports said of a day: by the way they were split, then by the piece. Zeros are left out. */
export type Exported = Record<string, Record<string, Partial<BillLine>[]>>;

/** One report's UTC day. Reads take only `lines` and `takenAt`, which are derived from the rest. */
export const billDays = schema.table(
  'bill_days',
  {
    ...accountColumns(),
    report: label().$type<BillReport>().notNull(),
    day: label().notNull(),
    lines: jsonb().$type<BillLine[]>().notNull(),
    takenAt: wide().notNull(),
    exported: jsonb().$type<Exported>().notNull(),
    importedAt: wide(),
    pulled: jsonb().$type<BillLine[]>().notNull(),
    pulledAt: wide(),
  },
  (table) => [primaryKey({ columns: [table.day, table.provider, table.account, table.report] })],
);
