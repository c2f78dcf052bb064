import { randomUUID } from 'node:crypto';
import { and, desc, eq, isNull } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { keys, users } from '@/db/schema';
import { KEY_RIGHTS, may, type Principal } from '@/lib/core/access';
import type { KeyRow } from '@/lib/core/answers';
import { Forbidden, UserError } from '@/lib/core/errors';
import { instant, instantOrNull } from '@/lib/core/instants';
import type { NewKey } from './inputs';
import { hashOf, newSecret } from './secrets';

/** Lets secret scanners find one that was committed by mistake. */
const PREFIX = 'hm_';
const SHOWN_CHARS = 4;
const MOST_KEYS = 200;
const USE_RECORDED_EVERY_MS = 60_000;

async function ownerOf(db: Db, by: Principal, { shared, email }: NewKey): Promise<Principal['user']> {
  if ((shared || email) && !may(by, 'admin'))
    throw new Forbidden('Only an admin can make a shared key, or one for somebody else.');
  if (shared && email) throw new UserError('A shared key belongs to nobody. Leave out the address.');
  if (shared) return null;
  const [named] = email ? await db.select().from(users).where(eq(users.email, email)) : [by.user];
  if (!named)
    throw new UserError(email ? `No account has the address ${email}.` : 'Say whose key it is, or that it is shared.');
  return named;
}

/** The only time that the key itself is known. */
export async function createKey(db: Db, by: Principal, wanted: NewKey): Promise<{ id: string; key: string }> {
  const { name, scope } = wanted;
  const owner = await ownerOf(db, by, wanted);
  if (scope === 'ingest' && owner?.role === 'viewer')
    throw new Forbidden('A viewer cannot send data. An admin can make them a member.');
  const live = await db.$count(
    keys,
    and(owner ? eq(keys.userId, owner.id) : isNull(keys.userId), isNull(keys.revokedAt)),
  );
  if (live >= MOST_KEYS) throw new UserError(`There are already ${MOST_KEYS} such keys. Revoke one first.`);
  const [id, key] = [randomUUID(), PREFIX + newSecret()];
  await db.insert(keys).values({
    id,
    hash: hashOf(key),
    endsWith: key.slice(-SHOWN_CHARS),
    name,
    scope,
    userId: owner?.id,
    createdAt: Date.now(),
  });
  return { id, key };
}

export async function revokeKey(db: Db, by: Principal, id: string): Promise<void> {
  const own = may(by, 'admin') ? undefined : eq(keys.userId, by.user?.id ?? '');
  const revoked = await db
    .update(keys)
    .set({ revokedAt: Date.now() })
    .where(and(eq(keys.id, id), isNull(keys.revokedAt), own))
    .returning();
  if (revoked.length === 0) throw new UserError('You have no live key with that id.');
}

export async function readKeys(db: Db, user: string | null): Promise<KeyRow[]> {
  const rows = await db
    .select({ key: keys, person: users.person })
    .from(keys)
    .leftJoin(users, eq(users.id, keys.userId))
    .where(user === null ? undefined : eq(keys.userId, user))
    .orderBy(desc(isNull(keys.revokedAt)), desc(keys.createdAt));
  return rows.map(({ key: { id, name, scope, endsWith, createdAt, lastUsedAt, revokedAt }, person }) => ({
    id,
    name,
    scope,
    person,
    endsWith,
    createdAt: instant(createdAt),
    lastUsedAt: instantOrNull(lastUsedAt),
    revokedAt: instantOrNull(revokedAt),
  }));
}

/** Looked up at every request, so that a revocation holds at once on every server. */
export async function identifyKey(db: Db, secret: string): Promise<Principal | 'unknown' | 'revoked'> {
  const [found] = await db
    .select({ key: keys, user: { id: users.id, role: users.role, person: users.person } })
    .from(keys)
    .leftJoin(users, eq(users.id, keys.userId))
    .where(eq(keys.hash, hashOf(secret)));
  if (!found || (found.key.userId && !found.user)) return 'unknown';
  const { key, user } = found;
  if (key.revokedAt) return 'revoked';
  if ((key.lastUsedAt ?? 0) < Date.now() - USE_RECORDED_EVERY_MS) {
    await db.update(keys).set({ lastUsedAt: Date.now() }).where(eq(keys.id, key.id));
  }
  const rights = key.scope === 'ingest' && user?.role === 'viewer' ? (['open'] as const) : KEY_RIGHTS[key.scope];
  return { name: `key "${key.name}"`, rights, user, key: { id: key.id, name: key.name, scope: key.scope } };
}
