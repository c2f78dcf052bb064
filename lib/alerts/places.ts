// Whose the events are, and what their sessions cost.
import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { sessions, threads, usageSlots } from '@/db/schema';
import { SCOPE_NAMES } from '@/lib/core/alerts/kinds';
import type { AlertLabels, RuleScope } from '@/lib/core/answers';
import { compareText, sumOf } from '@/lib/core/collections';
import { NONE } from '@/lib/core/query';
import { threadName } from '@/lib/core/thread-names';
import { MAIN_AGENT, UNKNOWN_AGENT } from '@/lib/core/vocabulary';
import { among } from '@/lib/rollups/aliases';
import { readTeamOf } from '@/lib/team/memberships';
import { dollars } from '@/lib/usage/sums';
import { NO_LABELS } from './finding';

export interface Occurrence {
  id: string;
  session: string;
  thread: string;
  at: number;
}

export const OCCURRENCE = sql`id, session, thread, at::float8`;

export const inTimeOrder = (a: Occurrence, b: Occurrence): number => a.at - b.at || compareText(a.id, b.id);

export interface Places {
  labelsOf(event: Occurrence): AlertLabels & { agent: string };
  covers(scope: RuleScope, event: Occurrence): boolean;
  /** A session that only hooks have reported has no page yet. */
  hasPage(event: Occurrence): boolean;
  /** Of their sessions, whole. Null while none of their requests is known and priced. */
  costOf(events: Occurrence[]): number | null;
}

type SessionRow = Pick<AlertLabels, 'client' | 'project' | 'person'> & {
  session: string;
  cost: number | null;
  metered: true | null;
};

export async function readPlaces(db: Db, events: Occurrence[]): Promise<Places> {
  const chosen = among([...new Set(events.map(({ session }) => session))]);
  const described = await rowsOf<SessionRow>(
    db,
    sql`select session, client, project, person, metered, cost
        from (select session, client, project, person from ${sessions} where ${chosen}) known
        full join (
          select session, true as metered, (sum(cost_nano_usd) filter (where unpriced < requests))::float8 as cost
          from ${usageSlots} where ${chosen} group by 1) spent using (session)`,
  );
  const teamOf = await readTeamOf(db);
  const bySession = new Map(described.map((row) => [row.session, row]));
  const agents = new Map((await db.select().from(threads).where(chosen)).map((row) => [threadName(row), row.agent]));

  const labelsOf: Places['labelsOf'] = (event) => {
    const { client = null, project = null, person = null } = bySession.get(event.session) ?? {};
    const team = teamOf(person, event.at);
    const agent = agents.get(threadName(event)) ?? (event.thread === '' ? MAIN_AGENT : UNKNOWN_AGENT);
    return { ...NO_LABELS, client, project, person, team, agent, session: event.session };
  };
  return {
    labelsOf,
    covers: (scope, event) => SCOPE_NAMES.every((name) => scope[name]?.includes(labelsOf(event)[name] ?? NONE) ?? true),
    hasPage: ({ session }) => bySession.get(session)?.metered ?? false,
    costOf(own) {
      const costs = [...new Set(own.map(({ session }) => session))].flatMap((id) => bySession.get(id)?.cost ?? []);
      return costs.length > 0 ? dollars(sumOf(costs, (cost) => cost)) : null;
    },
  };
}
