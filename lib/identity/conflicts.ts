import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { conflicts, disputedEvents, sessions } from '@/db/schema';
import type { ConflictRow } from '@/lib/core/answers';
import { instant } from '@/lib/core/instants';
import { among } from '@/lib/rollups/aliases';

type Counted = Omit<ConflictRow, 'holder' | 'person' | 'project' | 'raisedAt'> & { at: number };

export async function readConflicts(db: Db, state: 'open' | 'settled'): Promise<ConflictRow[]> {
  const counted = await rowsOf<Counted>(
    db,
    sql`select session, held_in as "heldIn", settled, raised_at::float8 as at,
          (count(*) filter (where kind = 'requests'))::int as requests,
          (count(*) filter (where kind <> 'requests'))::int as "otherEvents",
          coalesce(sum(cost_nano_usd), 0)::float8 / 1e9 as "costUsd"
        from ${conflicts} left join ${disputedEvents} using (session, held_in)
        where settled = ${state === 'settled'}
        group by session, held_in, settled, raised_at order by raised_at desc, session, held_in`,
  );
  const ids = [...new Set(counted.flatMap(({ session, heldIn }) => [session, heldIn]))];
  const known = new Map((await db.select().from(sessions).where(among(ids))).map((row) => [row.session, row]));
  return counted.flatMap(({ session, heldIn, at, settled, ...counts }) => {
    const [held, sent] = [known.get(heldIn), known.get(session)];
    if (!held?.person || !sent?.person || held.person === sent.person) return [];
    const sides = { holder: held.person, heldIn, person: sent.person, session, project: held.project ?? sent.project };
    return { ...sides, ...counts, raisedAt: instant(at), settled };
  });
}
