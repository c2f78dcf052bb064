import { isNotNull } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { billAccounts } from '@/db/schema';
import { DEFAULT_ACCOUNT, PULLED_PROVIDERS, type PulledProvider } from '@/lib/core/billing/lines';

export type Environment = Record<string, string | undefined>;

export interface AdminKey {
  provider: PulledProvider;
  account: string;
  secret: string;
  kept: 'settings' | 'environment';
}

export const keyVariable = (provider: PulledProvider): string => `HARNESSMETER_${provider.toUpperCase()}_ADMIN_KEY`;

/** Only our own variables: a provider's usual one was set for some other program, and is no request to call out. */
export function keysIn(env: Environment): AdminKey[] {
  return PULLED_PROVIDERS.flatMap((provider) =>
    Object.entries(env).flatMap(([name, value]): AdminKey[] => {
      const [matched, account = DEFAULT_ACCOUNT] = name.match(`^${keyVariable(provider)}(?:_(\\w+))?$`) ?? [];
      const secret = value?.trim();
      return matched && secret ? [{ provider, account: account.toLowerCase(), secret, kept: 'environment' }] : [];
    }),
  );
}

/** One key per account. The environment's comes before a stored one. */
export async function adminKeys(db: Db, env: Environment): Promise<AdminKey[]> {
  const stored = await db.select().from(billAccounts).where(isNotNull(billAccounts.adminKey));
  const settings = stored.map(
    ({ provider, account, adminKey }) => ({ provider, account, secret: adminKey, kept: 'settings' }) as AdminKey,
  );
  return [...new Map([...settings, ...keysIn(env)].map((key) => [`${key.provider} ${key.account}`, key])).values()];
}
