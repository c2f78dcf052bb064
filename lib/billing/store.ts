import { and, between, eq } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { billAccounts, billDays } from '@/db/schema';
import type { BillImport } from '@/lib/core/answers';
import { type BillLine, type BillReport, compactLines } from '@/lib/core/bill-lines';
import { DAY_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { utcDay } from '@/lib/core/instants';
import {
  type Account,
  type AccountName,
  accountFor,
  accountsOf,
  checkOrganisation,
  isAccount,
  saveAccount,
} from './accounts';
import { type DayState, resolveDay, type Signs, withExport } from './merge';
import type { PreparedExport } from './prepare';

const MOST_MARKS = 5000;
const DAY_KEY = ['day', 'provider', 'account', 'report'];

export function daysFrom(from: string, to: string): string[] {
  const first = Date.parse(from);
  return Array.from({ length: (Date.parse(to) - first) / DAY_MS + 1 }, (_, index) => utcDay(first + index * DAY_MS));
}

/** The caller holds the account's lock. Returns how many days' figures changed. */
async function updateDays(
  tx: Db,
  { provider, account, report }: AccountName & { report: BillReport },
  days: string[],
  update: (state: DayState) => Partial<DayState>,
): Promise<number> {
  const within = between(billDays.day, days[0] ?? '', days.at(-1) ?? '');
  const found = await tx
    .select()
    .from(billDays)
    .where(and(isAccount(billDays, { provider, account }), eq(billDays.report, report), within));
  const stored = new Map(found.map((row) => [row.day, row]));
  const rows = days.map((day) => {
    const before = stored.get(day) ?? { day, exported: {}, importedAt: null, pulled: [], pulledAt: null };
    const state = { ...before, ...update(before) };
    return { provider, account, report, ...state, ...resolveDay(state) };
  });
  await upsertRows(tx, billDays, DAY_KEY, rows);
  const spelling = (lines: BillLine[] = []): string => JSON.stringify(compactLines(lines));
  return rows.filter(({ day, lines }) => spelling(lines) !== spelling(stored.get(day)?.lines)).length;
}

/** The latest pull of a day replaces the earlier ones, so a revision may lower it. */
export async function storePull(
  db: Db,
  source: AccountName & { report: BillReport },
  days: Map<string, BillLine[]>,
  pulledAt: number,
): Promise<void> {
  await inTransaction(db, async (tx) => {
    await saveAccount(tx, source);
    await updateDays(tx, source, [...days.keys()].sort(), (state) =>
      pulledAt < (state.pulledAt ?? 0) ? {} : { pulledAt, pulled: compactLines(days.get(state.day) ?? []) },
    );
  });
}

function notACopy(account: string, how: string): UserError {
  return new UserError(
    `The account "${account}" already has these days, ${how}. ` +
      `If this is another organisation or workspace, give it a new account name (--account). If not, name "${account}".`,
  );
}

/** Anthropic's exports have names but no ids. With none in common, they are strangers or were renamed. */
async function refuseStranger(tx: Db, known: Account, { report, marks, from, to }: PreparedExport): Promise<void> {
  const seen = new Set(known.marks);
  if (known.provider !== 'anthropic' || !seen.size || !marks.length || marks.some((mark) => seen.has(mark))) return;
  const overlap = and(isAccount(billDays, known), eq(billDays.report, report), between(billDays.day, from, to));
  if ((await tx.$count(billDays, overlap)) === 0) return;
  throw notACopy(known.account, 'from other workspaces and keys');
}

/** Two organisations may use the same names. But a copy, however cut or filtered, is not both higher and lower throughout. */
function refuseContradiction(account: string, days: Signs[]): void {
  const occurs = (sign: number): boolean => days.some((signs) => signs.has(sign));
  if (occurs(-1) && occurs(1) && !occurs(0)) throw notACopy(account, 'with other figures throughout');
}

export interface Upload {
  file: string;
  account?: string;
  /** Forgets what earlier exports said of its days, so that a revision can lower them. */
  replace?: boolean;
}

async function storeExport(tx: Db, held: PreparedExport, upload: Upload): Promise<BillImport> {
  const { provider, report, organisation, from, to } = held;
  const accounts = await accountsOf(tx, provider);
  const account = upload.account ?? accountFor(accounts, held);
  checkOrganisation(accounts, account, organisation);
  const known = accounts.find((other) => other.account === account);
  if (known && !upload.account) await refuseStranger(tx, known, held);

  const importedAt = Date.now();
  const marks = [...new Set([...held.marks, ...(known?.marks ?? [])])].slice(0, MOST_MARKS);
  const changes = { importedAt, importedFile: upload.file, marks, ...(organisation && { organisation }) };
  await saveAccount(tx, { provider, account }, changes);
  const compared: Signs[] = [];
  const changedDays = await updateDays(tx, { provider, account, report }, daysFrom(from, to), (state) => {
    const { exported, signs } = withExport(upload.replace ? {} : state.exported, held.days.get(state.day) ?? {});
    compared.push(signs);
    return { importedAt, exported };
  });
  if (!upload.account && !organisation) refuseContradiction(account, compared);
  const disputedDays = compared.filter((signs) => signs.has(-1) || signs.has(1)).length;
  return { provider, account, report, from, to, ...held.totals, changedDays, disputedDays };
}

/** All of a file or none of it. */
export function storeExports(db: Db, exports: PreparedExport[], upload: Upload): Promise<BillImport[]> {
  return inTransaction(db, async (tx) => {
    const stored = [];
    for (const held of exports) stored.push(await storeExport(tx, held, upload));
    return stored;
  });
}

/** Forgets an account's key and all its figures. */
export async function removeAccount(db: Db, name: AccountName): Promise<void> {
  await inTransaction(db, async (tx) => {
    await tx.delete(billAccounts).where(isAccount(billAccounts, name));
    await tx.delete(billDays).where(isAccount(billDays, name));
  });
}
