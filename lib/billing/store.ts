import { and, between, eq } from 'drizzle-orm';
import { upsertRows } from '@/db/bulk';
import { type Db, inTransaction } from '@/db/client';
import { billAccounts, billDays, type Exported } from '@/db/schema';
import type { BillImport } from '@/lib/core/answers';
import { type BillLine, type BillReport, compactLines } from '@/lib/core/billing/lines';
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
const STRETCH_CHARS = 2 ** 18;
const DAY_KEY = ['day', 'provider', 'account', 'report'];

export function daysFrom(from: string, to: string): string[] {
  const first = Date.parse(from);
  return Array.from({ length: (Date.parse(to) - first) / DAY_MS + 1 }, (_, index) => utcDay(first + index * DAY_MS));
}

/** An export's days in order, in parts that each make a short transaction. */
function* stretchesOf(held: PreparedExport): Generator<string[]> {
  let [days, chars]: [string[], number] = [[], 0];
  for (const day of daysFrom(held.from, held.to)) {
    days.push(day);
    chars += held.days.get(day)?.length ?? 0;
    if (chars < STRETCH_CHARS && day !== held.to) continue;
    yield days;
    [days, chars] = [[], 0];
  }
}

function storedDays(
  tx: Db,
  source: AccountName & { report: BillReport },
  days: string[],
): Promise<(typeof billDays.$inferSelect)[]> {
  const within = between(billDays.day, days[0] ?? '', days.at(-1) ?? '');
  return tx
    .select()
    .from(billDays)
    .where(and(isAccount(billDays, source), eq(billDays.report, source.report), within));
}

/** The caller holds the account's lock. Returns how many days' figures changed. */
async function updateDays(
  tx: Db,
  { provider, account, report }: AccountName & { report: BillReport },
  days: string[],
  update: (state: DayState) => Partial<DayState>,
): Promise<number> {
  const found = await storedDays(tx, { provider, account, report }, days);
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

const piecesOn = ({ days }: PreparedExport, day: string): Exported => JSON.parse(days.get(day) ?? '{}');

/** Two organisations may use the same names. But a copy, however cut or filtered, is not both higher and lower throughout. */
async function refuseContradiction(tx: Db, known: Account, held: PreparedExport): Promise<void> {
  const met: Signs = new Set();
  for (const days of stretchesOf(held)) {
    for (const { day, exported } of await storedDays(tx, { ...known, report: held.report }, days)) {
      for (const sign of withExport(exported, piecesOn(held, day)).signs) met.add(sign);
      if (met.has(0)) return;
    }
  }
  if (met.has(-1) && met.has(1)) throw notACopy(known.account, 'with other figures throughout');
}

export interface Upload {
  file: string;
  account?: string;
  /** Forgets what earlier exports said of its days, so that a revision can lower them. */
  replace?: boolean;
}

/** Finds or makes the export's account, and gives its name. Every refusal comes from here. */
async function admit(tx: Db, held: PreparedExport, upload: Upload): Promise<string> {
  const { provider, organisation } = held;
  const accounts = await accountsOf(tx, provider);
  const account = upload.account ?? accountFor(accounts, held);
  checkOrganisation(accounts, account, organisation);
  const known = accounts.find((other) => other.account === account);
  if (known && !upload.account) {
    await refuseStranger(tx, known, held);
    if (!organisation && !upload.replace) await refuseContradiction(tx, known, held);
  }
  const marks = [...new Set([...held.marks, ...(known?.marks ?? [])])].slice(0, MOST_MARKS);
  const changes = { importedAt: Date.now(), importedFile: upload.file, marks, ...(organisation && { organisation }) };
  await saveAccount(tx, { provider, account }, changes);
  return account;
}

async function storeExport(db: Db, held: PreparedExport, account: string, { replace }: Upload): Promise<BillImport> {
  const { provider, report, from, to } = held;
  const importedAt = Date.now();
  const disputed = new Set<string>();
  let changedDays = 0;
  for (const days of stretchesOf(held)) {
    changedDays += await inTransaction(db, async (tx) => {
      await saveAccount(tx, { provider, account });
      return updateDays(tx, { provider, account, report }, days, (state) => {
        const { exported, signs } = withExport(replace ? {} : state.exported, piecesOn(held, state.day));
        if (signs.has(-1) || signs.has(1)) disputed.add(state.day);
        return { importedAt, exported };
      });
    });
  }
  return { provider, account, report, from, to, ...held.totals, changedDays, disputedDays: disputed.size };
}

/** A refused file changes nothing. One that is cut short by a crash leaves whole days, and importing it again ends it. */
export async function storeExports(db: Db, exports: PreparedExport[], upload: Upload): Promise<BillImport[]> {
  const admitted = await inTransaction(db, async (tx) => {
    const accounts = new Map<PreparedExport, string>();
    for (const held of exports) accounts.set(held, await admit(tx, held, upload));
    return accounts;
  });
  const stored = [];
  for (const [held, account] of admitted) stored.push(await storeExport(db, held, account, upload));
  return stored;
}

/** Forgets an account's key and all its figures. */
export async function removeAccount(db: Db, name: AccountName): Promise<void> {
  await inTransaction(db, async (tx) => {
    await tx.delete(billAccounts).where(isAccount(billAccounts, name));
    await tx.delete(billDays).where(isAccount(billDays, name));
  });
}
