import { and, eq, ne, sql } from 'drizzle-orm';
import { type Db, inTransaction, rowsOf } from '@/db/client';
import {
  credentials,
  formerTeams,
  invitations,
  keys,
  logins,
  memberships,
  savedViews,
  sessions,
  users,
} from '@/db/schema';
import { followMembership } from '@/lib/alerts/rules';
import type { PersonRow } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { readPrivacy } from '@/lib/privacy/setting';
import { leavePastWith, readTeamOf } from '@/lib/team/memberships';
import type { PersonChange } from './inputs';

const ACCOUNTS_LOCK = 0x68_6d_61_63;

/** Two admins who demote each other at once must not leave none. */
export async function lockAccounts(tx: Db): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${ACCOUNTS_LOCK})`);
}

async function keepAnAdmin(tx: Db, { id, role, email }: typeof users.$inferSelect): Promise<void> {
  if (role !== 'admin' || (await tx.$count(users, and(eq(users.role, 'admin'), ne(users.id, id)))) > 0) return;
  throw new UserError(`${email} is the only admin. Make somebody else one first.`);
}

export function readPeople(db: Db): Promise<PersonRow[]> {
  return rowsOf(
    db,
    sql`select person, team, email, role, coalesce(sessions, 0) as sessions
        from (select person, count(*)::int as sessions from ${sessions} where person is not null group by 1) seen
        full join ${users} using (person) full join ${memberships} using (person) order by person`,
  );
}

/** Under the limit on per-person figures the past stays, or both teams' figures would change by exactly theirs. */
export async function setTeam(db: Db, person: string, team: string | null): Promise<void> {
  const pastStays =
    (await readPrivacy(db)).limitPersonFigures && (await db.$count(sessions, eq(sessions.person, person))) > 0;
  const before = (await readTeamOf(db))(person);
  if (!pastStays) await db.delete(formerTeams).where(eq(formerTeams.person, person));
  else if (before !== team) await leavePastWith(db, person, before);
  if (team === null) await db.delete(memberships).where(eq(memberships.person, person));
  else
    await db
      .insert(memberships)
      .values({ person, team })
      .onConflictDoUpdate({ target: memberships.person, set: { team } });
  if (!pastStays) await followMembership(db, person, team);
}

export function changePerson(db: Db, { person, team, role }: PersonChange): Promise<void> {
  return inTransaction(db, async (tx) => {
    await lockAccounts(tx);
    if (team !== undefined) await setTeam(tx, person, team);
    if (!role) return;
    const [user] = await tx.select().from(users).where(eq(users.person, person));
    if (!user) throw new UserError(`"${person}" has no account, and so no role. Invite them first.`);
    if (role !== 'admin') await keepAnAdmin(tx, user);
    await tx.update(users).set({ role }).where(eq(users.id, user.id));
  });
}

/** Ends every way in. Their data stays. */
export function removeAccount(db: Db, email: string): Promise<void> {
  return inTransaction(db, async (tx) => {
    await lockAccounts(tx);
    const [user] = await tx.select().from(users).where(eq(users.email, email.toLowerCase()));
    if (!user) throw new UserError(`No account has the address ${email}.`);
    await keepAnAdmin(tx, user);
    for (const table of [logins, credentials, keys]) await tx.delete(table).where(eq(table.userId, user.id));
    await tx.delete(invitations).where(eq(invitations.email, user.email));
    await tx.delete(savedViews).where(and(eq(savedViews.owner, user.id), eq(savedViews.shared, false)));
    await tx.delete(users).where(eq(users.id, user.id));
  });
}
