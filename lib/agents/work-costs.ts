import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { pullRequestBranches, sessions } from '@/db/schema';
import type { WorkUnit } from '@/lib/core/agents/flags';
import type { Spend, WorkCosts } from '@/lib/core/answers';
import { pageOf, sumOf } from '@/lib/core/collections';
import type { Page, Query } from '@/lib/core/query';
import { scopeOf } from '@/lib/usage/scope';
import { WORK } from './sources';
import { spendOf, type Tally } from './spend';

/** A branch with just one pull request lends it to the project's other sessions on that branch. */
const BRANCH_OWNERS = sql`select s.project, b.branch, min(b.pull_request) as pull_request
  from ${pullRequestBranches} b join ${sessions} s using (session)
  group by 1, 2 having count(distinct b.pull_request) = 1`;

/** The spend within a query, each row with the `name` and `project` of its piece of work. */
export function workIn(query: Query, by: WorkUnit): SQL {
  const spend = sql`f.session, f.cost_nano_usd, f.requests, f.unpriced`;
  const scope = scopeOf(WORK, query);
  if (by === 'skill') return sql`(select ${spend}, f.skill as name, null as project ${scope}) f`;
  if (by === 'branch') return sql`(select ${spend}, f.branch as name, s.project ${scope}) f`;
  return sql`(select ${spend}, coalesce(f.pull_request, owners.pull_request) as name, null as project
    from (select f.*, s.project ${scope}) f left join (${BRANCH_OWNERS}) owners using (project, branch)) f`;
}

function addUp(parts: Tally[]): Spend {
  const total = (name: keyof Tally): number => sumOf(parts, (part) => part[name]);
  return spendOf({ costNanoUsd: total('costNanoUsd'), requests: total('requests'), unpriced: total('unpriced') });
}

export async function readWorkCosts(db: Db, query: Query, by: WorkUnit, page?: Page): Promise<WorkCosts> {
  const groups = await rowsOf<Tally & { name: string | null; project: string | null; sessions: number }>(
    db,
    sql`select name, project, count(distinct session)::int as sessions, sum(cost_nano_usd)::float8 as "costNanoUsd",
          sum(requests)::int as requests, sum(unpriced)::int as unpriced
        from ${workIn(query, by)} group by 1, 2 order by 4 desc, 5 desc, 1, 2`,
  );
  const rows = groups.flatMap(({ name, project, sessions, ...spent }) =>
    name === null ? [] : [{ name, project, sessions, ...spendOf(spent) }],
  );
  const remainder = addUp(groups.filter(({ name }) => name === null));
  return { rows: pageOf(rows, page), total: rows.length, remainder, totals: addUp(groups) };
}
