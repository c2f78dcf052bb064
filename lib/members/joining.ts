// Turning a one-time link into an account. There is no other way to get one.
import { randomUUID } from 'node:crypto';
import { and, eq, or } from 'drizzle-orm';
import { type Db, inTransaction } from '@/db/client';
import { credentials, invitations, logins, users } from '@/db/schema';
import { UserError } from '@/lib/core/errors';
import type { Joining } from './inputs';
import { type Invitation, isOpen, withSecret } from './invitations';
import { lockAccounts, setTeam } from './people';

const PASSWORD_PROVIDER = 'credential';
export const LINK_SPENT = 'This link has expired or was already used. Ask an admin for a new one.';

const stamps = (): { id: string; createdAt: Date; updatedAt: Date } => ({
  id: randomUUID(),
  createdAt: new Date(),
  updatedAt: new Date(),
});

async function addUser(tx: Db, { role, team }: Invitation, email: string, person: string): Promise<string> {
  if ((await tx.$count(users, or(eq(users.email, email), eq(users.person, person)))) > 0) {
    throw new UserError(
      `An account already has the address ${email} or the name "${person}". Ask an admin for a new link.`,
    );
  }
  const user = { ...stamps(), name: person, email, emailVerified: true, role, person };
  await tx.insert(users).values(user);
  if (team) await setTeam(tx, person, team);
  return user.id;
}

async function userFor(
  tx: Db,
  invitation: Invitation,
  given: Omit<Joining, 'password'>,
): Promise<{ id: string; email: string }> {
  const email = invitation.email ?? given.email;
  if (!email) throw new UserError('Give your email address.');
  if (invitation.kind === 'recovery') {
    const [user] = await tx.select().from(users).where(eq(users.email, email));
    if (!user) throw new UserError(LINK_SPENT);
    // Whoever knew the old password is signed out.
    await tx.delete(logins).where(eq(logins.userId, user.id));
    return user;
  }
  if (invitation.kind === 'invitation')
    return { id: await addUser(tx, invitation, email, invitation.person ?? email), email };

  if ((await tx.$count(users, eq(users.role, 'admin'))) > 0) throw new UserError(LINK_SPENT);
  await tx.delete(invitations).where(eq(invitations.kind, 'first-admin'));
  return { id: await addUser(tx, invitation, email, given.person ?? email), email };
}

/** Returns the account's address. */
export function join(db: Db, given: Omit<Joining, 'password'>, passwordHash: string): Promise<string> {
  return inTransaction(db, async (tx) => {
    await lockAccounts(tx);
    const [invitation] = await tx.delete(invitations).where(withSecret(given.invitation)).returning();
    if (!invitation) throw new UserError(LINK_SPENT);
    const { id, email } = await userFor(tx, invitation, given);
    await tx.delete(credentials).where(and(eq(credentials.userId, id), eq(credentials.providerId, PASSWORD_PROVIDER)));
    await tx
      .insert(credentials)
      .values({ ...stamps(), userId: id, accountId: id, providerId: PASSWORD_PROVIDER, password: passwordHash });
    return email;
  });
}

/** For an address that the single sign-on provider vouches for. */
export async function takeInvitationOf(db: Db, email: string): Promise<Invitation | undefined> {
  const open = and(eq(invitations.email, email.toLowerCase()), eq(invitations.kind, 'invitation'), isOpen());
  const [invitation] = await db.delete(invitations).where(open).returning();
  if (invitation?.person && invitation.team) await setTeam(db, invitation.person, invitation.team);
  return invitation;
}
