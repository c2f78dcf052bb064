import { randomBytes } from 'node:crypto';
import { and, eq, isNull, or, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Db } from '@/db/client';
import { savedViews, users } from '@/db/schema';
import { may, type Principal } from '@/lib/core/access';
import type { SavedView } from '@/lib/core/answers';
import { Forbidden, UserError } from '@/lib/core/errors';
import { nameSchema } from '@/lib/core/facts';
import { validate } from '@/lib/core/validate';
import { addressSchema } from './view-address';

const MOST_EACH = 100;

const name = z.string().trim().max(80).pipe(nameSchema);
export const newViewSchema = z.strictObject({ name, address: addressSchema, shared: z.boolean().default(false) });
export const viewChangeSchema = z.strictObject({ name, shared: z.boolean() }).partial();

/** Those saved in local mode have no account, and pass to the admins. A key has none of its own. */
function ownedBy(asker: Principal): SQL {
  if (!may(asker, 'account')) return sql`false`;
  const unowned = may(asker, 'admin') ? isNull(savedViews.owner) : sql`false`;
  return sql`(${savedViews.owner} is not distinct from ${asker.user?.id ?? ''} or ${unowned})`;
}

/** Admins also look after the shared ones. */
function changeableBy(asker: Principal, id: string): SQL | undefined {
  return and(eq(savedViews.id, id), or(ownedBy(asker), may(asker, 'admin') ? sql`${savedViews.shared}` : undefined));
}

function checkSharing(asker: Principal, shared?: boolean): void {
  if (shared && !may(asker, 'act')) throw new Forbidden('Sharing a view needs the member or admin role.');
}

function checkFound(rows: unknown[]): void {
  if (rows.length === 0) throw new UserError('You have no saved view with that id.');
}

export function readSavedViews(db: Db, asker: Principal): Promise<SavedView[]> {
  const { id, name, path, search, shared, owner } = savedViews;
  return db
    .select({ id, name, path, search, shared, own: sql<boolean>`${ownedBy(asker)}`, by: users.person })
    .from(savedViews)
    .leftJoin(users, eq(users.id, owner))
    .where(or(ownedBy(asker), sql`${shared}`))
    .orderBy(sql`lower(${name})`, id);
}

/** Its `link` opens it for its owner and, while it is shared, for everybody who is signed in. */
export async function saveView(db: Db, asker: Principal, input: unknown): Promise<{ id: string; link: string }> {
  const { address, ...given } = validate(newViewSchema, input);
  checkSharing(asker, given.shared);
  if ((await db.$count(savedViews, ownedBy(asker))) >= MOST_EACH) {
    throw new UserError(`You have ${MOST_EACH} saved views already. Remove one.`);
  }
  const id = randomBytes(6).toString('hex');
  await db.insert(savedViews).values({ id, owner: asker.user?.id, ...given, ...address, createdAt: Date.now() });
  return { id, link: `/views/${id}` };
}

export async function changeView(db: Db, asker: Principal, id: string, input: unknown): Promise<void> {
  const change = validate(viewChangeSchema, input);
  checkSharing(asker, change.shared);
  checkFound(
    await db
      .update(savedViews)
      .set({ id, ...change })
      .where(changeableBy(asker, id))
      .returning(),
  );
}

export async function removeView(db: Db, asker: Principal, id: string): Promise<void> {
  checkFound(await db.delete(savedViews).where(changeableBy(asker, id)).returning());
}
