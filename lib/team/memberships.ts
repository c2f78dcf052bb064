import { eq, type SQL, sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { formerTeams, memberships } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { NONE } from '@/lib/core/query';

/** The team that a person's work at that time counts for. Without a time, their present team. */
export type TeamOf = (person: string | null, at?: number) => string | null;

export async function readTeamOf(db: Db): Promise<TeamOf> {
  const present = new Map((await db.select().from(memberships)).map(({ person, team }) => [person, team]));
  const former = new Map((await db.select().from(formerTeams)).map((row) => [row.person, row]));
  return (person, at = Number.POSITIVE_INFINITY) => {
    const { teams = [], ends = [] } = former.get(person ?? '') ?? {};
    const nth = ends.findIndex((end) => at < end);
    return (nth < 0 ? present.get(person ?? '') : teams[nth]) ?? null;
  };
}

/** The same in SQL, given the person's rows `member` and `former`. */
export const teamAt = (at: SQL): SQL => sql`(case when ${at} < former.ends[cardinality(former.ends)]
  then former.teams[width_bucket(${at}, former.ends) + 1] else member.team end)`;

/** Tells whether the person and team filters let a person through, for rows that belong to no session. */
export async function readPersonFilter(
  db: Db,
  { person: people, team: teams }: { person?: string[]; team?: string[] },
): Promise<(person: string | null, at?: number) => boolean> {
  const teamOf = teams && (await readTeamOf(db));
  return (person, at) =>
    (people?.includes(person || NONE) ?? true) && (teams?.includes(teamOf?.(person, at) ?? NONE) ?? true);
}

/** Keeps a person's work so far with the team that they are leaving, to the end of the quarter-hour that is summed. */
export async function leavePastWith(db: Db, person: string, team: string | null): Promise<void> {
  const [before] = await db.select().from(formerTeams).where(eq(formerTeams.person, person));
  const end = Math.max((Math.floor(Date.now() / SLOT_MS) + 1) * SLOT_MS, ...(before?.ends ?? []));
  const set = { teams: [...(before?.teams ?? []), team], ends: [...(before?.ends ?? []), end] };
  await db
    .insert(formerTeams)
    .values({ person, ...set })
    .onConflictDoUpdate({ target: formerTeams.person, set });
}
