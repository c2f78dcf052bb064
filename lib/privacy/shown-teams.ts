import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { memberships, sessions, usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { compareText, sumOf } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { NONE } from '@/lib/core/query';

/** In a team of two, each could take their own figures from the team's. */
const LEAST_PEOPLE = 3;
/** Somebody who has left hides nobody. */
const ACTIVE_MS = 30 * DAY_MS;

export interface TeamSize {
  team: string;
  /** Those who worked lately or, if none did, those who have data. */
  people: number;
}

const isTelling = (people: number): boolean => people > 0 && people < LEAST_PEOPLE;

/** Small teams are pooled. If the pool is small too, the next smallest team joins it. */
export function teamsToShow(sizes: TeamSize[]): string[] {
  const small = sizes.filter(({ people }) => isTelling(people));
  const [next] = sizes
    .filter(({ people }) => people >= LEAST_PEOPLE)
    .sort((a, b) => a.people - b.people || compareText(a.team, b.team));
  const pooled = isTelling(sumOf(small, ({ people }) => people)) ? [...small, next] : small;
  return sizes.filter((size) => !pooled.includes(size)).map(({ team }) => team);
}

/**
 * The same for every asker, so that comparing a page with a channel's message tells nothing. The people in no team
 * count as one team, `NONE`.
 */
export async function readShownTeams(db: Db): Promise<string[]> {
  const since = Math.floor((Date.now() - ACTIVE_MS) / SLOT_MS);
  const sizes = await rowsOf<TeamSize>(
    db,
    sql`select coalesce(member.team, ${NONE}) as team,
          coalesce(nullif(count(seen.person) filter (where seen.active), 0), count(seen.person))::int as people
        from (select person, count(recent.session) > 0 as active from ${sessions} s
              left join (select distinct session from ${usageSlots} where slot >= ${since}) recent
                on recent.session = s.session group by 1) seen
        full join ${memberships} member on member.person = seen.person group by 1`,
  );
  return teamsToShow(sizes);
}
