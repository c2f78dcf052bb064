import { and, sql } from 'drizzle-orm';
import { billAccounts } from '@/db/schema';
import type { BillImport, BillingReads, BillSource } from '@/lib/core/answers';
import { PROVIDER_NAMES, PULLED_PROVIDERS, type PulledProvider } from '@/lib/core/billing/lines';
import { HOUR_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { type AccountName, accountsOf, isAccount, saveAccount } from './accounts';
import { type AdminKey, adminKeys, type Environment, keysIn, keyVariable } from './keys';
import type { PreparedExport } from './prepare';
import type { Calling } from './pull/pull';
import { readBill } from './reconcile';
import { readBillSources } from './sources';
import { removeAccount, storeExports, type Upload } from './store';

const PULL_EVERY_MS = HOUR_MS;
const CHECK_EVERY_MS = 60_000;

export interface BillingMethods extends BillingReads {
  importBill(exports: PreparedExport[], upload: Upload): Promise<BillImport[]>;
  /** Pulls the accounts that match, or all. Each row says how it went. */
  pullBill(which: Partial<AccountName> & { from?: string }): Promise<BillSource[]>;
  /** Stores the key once the provider has accepted it. */
  setBillKey(provider: PulledProvider, account: string, secret: string): Promise<void>;
  removeBillSource(name: AccountName, what: 'key' | 'all'): Promise<void>;
}

export function billingFeature({ db, fresh, reader }: FeatureContext): Feature<BillingMethods> {
  let signal = new AbortController().signal;
  const isDemo = async (): Promise<boolean> => (await reader().status()).demo;
  // The demo ignores the user's settings, and must not fetch a real bill into a made-up team.
  const environment = async (): Promise<Environment> =>
    keysIn(process.env).length > 0 && (await isDemo()) ? {} : process.env;
  const calling = (): Calling => ({ db, env: process.env, signal });
  const pulls = () => import('./pull/pull');

  /** Of several servers, the one that moves `triedAt` pulls. */
  async function claim({ provider, account }: AdminKey): Promise<boolean> {
    await db.insert(billAccounts).values({ provider, account }).onConflictDoNothing();
    // A try in the future was made by a wrong clock.
    const due = sql`coalesce(abs(${billAccounts.triedAt} - ${Date.now()}) > ${PULL_EVERY_MS}, true)`;
    const mine = and(isAccount(billAccounts, { provider, account }), due);
    return (await db.update(billAccounts).set({ triedAt: Date.now() }).where(mine).returning()).length > 0;
  }

  const methods: BillingMethods = {
    bill: fresh(readBill),
    billSources: async () => readBillSources(db, await environment()),
    importBill: (exports, upload) => storeExports(db, exports, upload),

    async pullBill({ provider, account, from }) {
      const matches = (name: AccountName): boolean =>
        name.provider === (provider ?? name.provider) && name.account === (account ?? name.account);
      const keys = (await adminKeys(db, await environment())).filter(matches);
      if (keys.length === 0) {
        throw new UserError(
          `There is no admin key to pull with. Add one with "harnessmeter bill add-key", or set ${PULLED_PROVIDERS.map(keyVariable).join(' or ')} (for the server, if one is running).`,
        );
      }
      for (const key of keys) await (await pulls()).pullAccount(calling(), key, { from });
      return (await methods.billSources()).rows.filter((source) => source.key && matches(source));
    },

    async setBillKey(provider, account, secret) {
      if (await isDemo()) throw new UserError('The demo calls no provider. Add the key under "harnessmeter serve".');
      const others = (await adminKeys(db, process.env)).filter((key) => key.provider === provider);
      const clash = others.find((key) =>
        key.account === account ? key.kept === 'environment' : key.secret === secret,
      );
      if (clash?.account === account) {
        throw new UserError(`The key of "${account}" is set by ${keyVariable(provider)}. Change it there.`);
      }
      if (clash) throw new UserError(`The account "${clash.account}" already has this key.`);
      await (await pulls()).identify(calling(), { provider, account, secret, kept: 'settings' });
      await saveAccount(db, { provider, account }, { adminKey: secret, error: null });
    },

    async removeBillSource(name, what) {
      if (!(await accountsOf(db, name.provider)).some(({ account }) => account === name.account)) {
        throw new UserError(
          `There is no ${PROVIDER_NAMES[name.provider]} account "${name.account}". "harnessmeter bill sources" lists them.`,
        );
      }
      await (what === 'all' ? removeAccount(db, name) : saveAccount(db, name, { adminKey: null, error: null }));
    },
  };

  async function pullDue(runtime: { signal: AbortSignal }): Promise<void> {
    signal = runtime.signal;
    for (const key of await adminKeys(db, await environment())) {
      if (!(await claim(key))) continue;
      await (await pulls()).pullAccount(calling(), key, { scheduled: true }).catch(async (error) => {
        // Cut short by a stop, it is due again at the next start.
        if (signal.aborted) await saveAccount(db, key, { triedAt: null });
        throw error;
      });
    }
  }
  return { methods, jobs: [{ name: 'billing', everyMs: CHECK_EVERY_MS, run: pullDue }] };
}
