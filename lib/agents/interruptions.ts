import { sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { type Db, rowsOf } from '@/db/client';
import { planLimits } from '@/db/schema';
import { CAP_SIGNALS } from '@/lib/core/agents/flags';
import type { Interruptions, List, PlanLimitRow } from '@/lib/core/answers';
import { pageOf, sumOf } from '@/lib/core/collections';
import { shareOf } from '@/lib/core/format';
import { instant } from '@/lib/core/instants';
import type { Page, Query } from '@/lib/core/query';
import type { SignalKind } from '@/lib/core/vocabulary';
import { readPersonFilter } from '@/lib/team/memberships';
import { COMPACTIONS, scopeOf, USAGE, withinPeriod } from '@/lib/usage/scope';
import { SIGNALS } from './sources';

const COUNTED: SignalKind[] = ['prompt', 'api-error', 'permission-prompt', ...CAP_SIGNALS];

/** No other client's permission prompts and cap hits are read. */
const REPORTS_THEM = sql`s.client = 'claude-code'`;

/** Telemetry alone shows permission prompts but no tasks, so only sessions that show both are set against each other. */
async function readPermissionSample(db: Db, query: Query): Promise<Interruptions['permissionSample']> {
  const [sample = { tasks: 0, prompts: 0 }] = await rowsOf<Interruptions['permissionSample']>(
    db,
    sql`select coalesce(sum(tasks), 0)::float8 as tasks, coalesce(sum(prompts), 0)::float8 as prompts
        from (select sum(f.count) filter (where f.kind = 'prompt') as tasks,
                sum(f.count) filter (where f.kind = 'permission-prompt') as prompts
              ${scopeOf(SIGNALS, query, REPORTS_THEM)} group by f.session) own
        where tasks > 0`,
  );
  return sample;
}

export async function readInterruptions(db: Db, query: Query): Promise<Interruptions> {
  const rows = await rowsOf<Interruptions['rows'][number]>(
    db,
    sql`select f.kind, f.code, sum(f.count)::float8 as count, count(distinct f.session)::int as sessions
        ${scopeOf(SIGNALS, query, sql`f.kind = any(${arrayOf(COUNTED)})`)} group by 1, 2 order by 3 desc, 1, 2`,
  );
  const total = (...kinds: SignalKind[]): number =>
    sumOf(rows, ({ kind, count }) => (kinds.includes(kind) ? count : 0));
  const permissionSample = await readPermissionSample(db, query);
  // Without an order, the planner would look for one from the start of history.
  const reporting = await rowsOf(db, sql`select 1 ${scopeOf(USAGE, query, REPORTS_THEM)} order by f.slot desc limit 1`);
  return {
    rows: rows.filter(({ kind }) => kind !== 'prompt'),
    tasks: total('prompt'),
    apiErrors: total('api-error'),
    permissionPrompts: total('permission-prompt'),
    permissionSample,
    permissionPromptsPerTask: shareOf(permissionSample.prompts, permissionSample.tasks),
    capHits: total(...CAP_SIGNALS) || (reporting.length > 0 ? 0 : null),
  };
}

export async function readPlanLimits(db: Db, query: Query, page?: Page): Promise<List<PlanLimitRow>> {
  const readings = await rowsOf<Omit<PlanLimitRow, 'at' | 'resetsAt'> & { at: number; resetsAt: number }>(
    db,
    sql`select client, nullif(person, '') as person, window_minutes as "windowMinutes", used_percent as "usedPercent",
          at::float8, resets_at::float8 as "resetsAt"
        from ${planLimits} f where ${withinPeriod({ ...COMPACTIONS, table: planLimits }, query)}
        order by f.at desc, client, f.person, window_minutes, resets_at`,
  );
  const covers = await readPersonFilter(db, query.filters);
  const rows = readings.filter(
    ({ client, person, at }) => covers(person, at) && (query.filters.client?.includes(client) ?? true),
  );
  return {
    rows: pageOf(rows, page).map((row) => ({ ...row, at: instant(row.at), resetsAt: instant(row.resetsAt) })),
    total: rows.length,
  };
}
