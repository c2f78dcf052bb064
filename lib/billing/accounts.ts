import { and, eq, type SQL } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { billAccounts, type billDays } from '@/db/schema';
import { type BillExport, type BillProvider, DEFAULT_ACCOUNT, PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { UserError } from '@/lib/core/errors';

export interface AccountName {
  provider: BillProvider;
  account: string;
}
export type Account = typeof billAccounts.$inferSelect;

export function isAccount(table: typeof billAccounts | typeof billDays, name: AccountName): SQL | undefined {
  return and(eq(table.provider, name.provider), eq(table.account, name.account));
}

export function accountsOf(db: Db, provider: BillProvider): Promise<Account[]> {
  return db.select().from(billAccounts).where(eq(billAccounts.provider, provider)).orderBy(billAccounts.account);
}

/** Makes the account if it is new. In a transaction, it stays locked. */
export async function saveAccount(db: Db, name: AccountName, changes: Partial<Account> = {}): Promise<void> {
  const set = { ...changes, changedAt: Date.now() };
  await db
    .insert(billAccounts)
    .values({ provider: name.provider, account: name.account, ...set })
    .onConflictDoUpdate({ target: [billAccounts.provider, billAccounts.account], set });
}

/** One organisation in two accounts would count twice, and two in one account would hide each other. */
export function checkOrganisation(accounts: Account[], account: string, organisation: string | null): void {
  if (!organisation) return;
  const holder = accounts.find((known) => known.organisation === organisation)?.account;
  if (holder && holder !== account) {
    throw new UserError(`The organisation ${organisation} is already the account "${holder}". Use that name.`);
  }
  const held = accounts.find((known) => known.account === account)?.organisation;
  if (held && held !== organisation) {
    throw new UserError(
      `The account "${account}" holds the organisation ${held}, and this is ${organisation}. Give it another account name.`,
    );
  }
}

/** The account of an export that was given none. */
export function accountFor(accounts: Account[], { provider, organisation, marks }: Omit<BillExport, 'rows'>): string {
  const holder = organisation && accounts.find((known) => known.organisation === organisation);
  if (holder) return holder.account;
  if (accounts.length === 0) return DEFAULT_ACCOUNT;
  const possible = accounts.filter((known) => !organisation || !known.organisation);
  if (organisation && possible.length === 0) return organisation.toLowerCase();

  const named = new Set(marks);
  const alike = possible.filter((known) => known.marks.some((mark) => named.has(mark)));
  const [only, another] = alike.length > 0 ? alike : possible;
  if (only && !another) return only.account;
  const names = possible.map(({ account }) => `"${account}"`).join(', ');
  throw new UserError(
    `It does not say which ${PROVIDER_NAMES[provider]} account it belongs to. Name one (--account): ${names}, or a new one.`,
  );
}
