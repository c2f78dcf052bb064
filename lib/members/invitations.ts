// The one-time links: the first admin's, an invitation, and the way back in for somebody locked out.
import { randomUUID } from 'node:crypto';
import { and, eq, gt, lte, ne, or, type SQL } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { invitations, sessions, users } from '@/db/schema';
import type { InvitationKind, InvitationRow } from '@/lib/core/answers';
import { HOUR_MS } from '@/lib/core/durations';
import { UserError } from '@/lib/core/errors';
import { instant } from '@/lib/core/instants';
import { readErased } from '@/lib/tombstones/erased';
import type { NewInvitation, Recovery } from './inputs';
import { hashOf, newSecret } from './secrets';

export type Invitation = typeof invitations.$inferSelect;

const LIFETIME_MS: Record<InvitationKind, number> = {
  'first-admin': 24 * HOUR_MS,
  invitation: 7 * 24 * HOUR_MS,
  recovery: HOUR_MS,
};

export const isOpen = (): SQL => gt(invitations.expiresAt, Date.now());
export const withSecret = (secret: string): SQL | undefined => and(eq(invitations.hash, hashOf(secret)), isOpen());

/** Returns the link's path. A new link for an address replaces the last. */
async function issue(
  db: Db,
  invitation: Pick<typeof invitations.$inferInsert, 'kind' | 'email' | 'role' | 'person' | 'team'>,
): Promise<string> {
  const secret = newSecret();
  const replaced = invitation.email ? eq(invitations.email, invitation.email) : undefined;
  await db.delete(invitations).where(or(lte(invitations.expiresAt, Date.now()), replaced));
  await db.insert(invitations).values({
    ...invitation,
    id: randomUUID(),
    hash: hashOf(secret),
    expiresAt: Date.now() + LIFETIME_MS[invitation.kind],
  });
  return `/join?invitation=${secret}`;
}

/** Null once there is an admin. Each server prints a link of its own, and the first one used ends the rest. */
export async function inviteFirstAdmin(db: Db, person: string | null): Promise<string | null> {
  const admins = await db.$count(users, eq(users.role, 'admin'));
  if (admins > 0) return null;
  return issue(db, { kind: 'first-admin', role: 'admin', person });
}

export async function invite(db: Db, { email, role, team, ...given }: NewInvitation): Promise<string> {
  const person = given.person ?? email;
  const [taken] = await db
    .select()
    .from(users)
    .where(or(eq(users.email, email), eq(users.person, person)));
  if (taken?.email === email)
    throw new UserError(`${email} already has an account. Give them a password link instead.`);
  const promised = await db.$count(
    invitations,
    and(eq(invitations.person, person), ne(invitations.email, email), isOpen()),
  );
  if (taken || promised > 0)
    throw new UserError(`"${person}" is already somebody else's name in the data. Choose another.`);
  if ((await readErased(db)).bars(person)) {
    throw new UserError(
      `"${person}" was erased, so all that they send would be dropped. First readmit them under Settings, Data, or with "harnessmeter erase NAME --readmit".`,
    );
  }
  return issue(db, { kind: 'invitation', email, role, person, team });
}

export async function recover(db: Db, { email, makeAdmin }: Recovery): Promise<string> {
  const [user] = await db.select().from(users).where(eq(users.email, email));
  if (!user) throw new UserError(`No account has the address ${email}. Check it, or invite them.`);
  if (makeAdmin) await db.update(users).set({ role: 'admin' }).where(eq(users.id, user.id));
  return issue(db, { kind: 'recovery', email, role: makeAdmin ? 'admin' : user.role, person: user.person });
}

function rowOf({ hash, expiresAt, ...row }: Invitation): InvitationRow {
  return { ...row, expiresAt: instant(expiresAt) };
}

export async function readInvitations(db: Db): Promise<InvitationRow[]> {
  return (await db.select().from(invitations).where(isOpen()).orderBy(invitations.expiresAt)).map(rowOf);
}

export async function findInvitation(db: Db, secret: string): Promise<InvitationRow | null> {
  const [found] = (await db.select().from(invitations).where(withSecret(secret))).map(rowOf);
  if (found?.kind !== 'first-admin' || found.person === null) return found ?? null;
  // In a container the account that runs us is nobody. Asked only now, since a first start reads its history last.
  const hasHistory = (await db.$count(sessions, eq(sessions.person, found.person))) > 0;
  return hasHistory ? found : { ...found, person: null };
}

export async function withdrawInvitation(db: Db, id: string): Promise<void> {
  const withdrawn = await db.delete(invitations).where(eq(invitations.id, id)).returning();
  if (withdrawn.length === 0) throw new UserError('No open invitation has that id.');
}
