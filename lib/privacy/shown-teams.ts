import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { formerTeams, memberships, sessions, usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { compareText, sumOf } from '@/lib/core/collections';
import { LEAST_PEOPLE } from '@/lib/core/dimensions';
import { DAY_MS } from '@/lib/core/durations';
import { NONE } from '@/lib/core/query';

/** Somebody who has left hides nobody, and nor does one who has only just moved in. */
const ACTIVE_MS = 30 * DAY_MS;

export interface TeamSize {
  team: string;
  /** The first of these that are any: who worked lately and are settled in it, are in it, or ever were; all with data. */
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
  const since = Date.now() - ACTIVE_MS;
  const sizes = await rowsOf<TeamSize>(
    db,
    sql`select coalesce(stay.team, ${NONE}) as team,
          coalesce(
            nullif(count(seen.person) filter (where seen.active and stay.settled is not false), 0),
            nullif(count(seen.person) filter (where seen.active and stay.present), 0),
            nullif(count(distinct seen.person) filter (where seen.active), 0),
            count(distinct seen.person)
          )::int as people
        from (select person, count(recent.session) > 0 as active from ${sessions} s
              left join (select distinct session from ${usageSlots} where slot >= ${Math.floor(since / SLOT_MS)}) recent
                on recent.session = s.session group by 1) seen
        full join (
          select person, team, coalesce(ends[cardinality(ends)] < ${since}, true) as settled, true as present
          from ${memberships} full join ${formerTeams} using (person)
          union all select person, unnest(teams), false, false from ${formerTeams}) stay
        on stay.person = seen.person group by 1`,
  );
  return teamsToShow(sizes);
}
