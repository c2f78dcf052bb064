// The one translation of a query into SQL. Its rows are `f`, with their session `s`, thread `t` and
// the memberships `member` and `former` of the session's person.
import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { arrayOf } from '@/db/bulk';
import { formerTeams, matchedCompactions, memberships, sessions, threads, toolSlots, usageSlots } from '@/db/schema';
import { bucketNamed, SLOT_MS, TIME_UNITS } from '@/lib/core/calendar';
import { ATTRIBUTES, type Attribute, NONE, type Page, type Query } from '@/lib/core/query';
import { MAIN_AGENT, UNKNOWN_AGENT } from '@/lib/core/vocabulary';
import { teamAt } from '@/lib/team/memberships';

export interface Source {
  /** Or a subquery, in brackets. */
  table: PgTable | SQL;
  time: SQL;
  /** Milliseconds per unit of `time`. */
  timeUnit: number;
  purpose: SQL;
}

export const USAGE: Source = { table: usageSlots, time: sql`f.slot`, timeUnit: SLOT_MS, purpose: sql`f.purpose` };
export const TOOLS: Source = { table: toolSlots, time: sql`f.slot`, timeUnit: SLOT_MS, purpose: sql`'turn'` };
export const COMPACTIONS: Source = {
  table: matchedCompactions,
  time: sql`f.at`,
  timeUnit: 1,
  purpose: sql`'compaction'`,
};

export const ALL_HISTORY: Query = { tz: 'UTC', filters: {} };

const COLUMNS = {
  client: sql`s.client`,
  model: sql`f.model`,
  agent: sql.raw(`coalesce(t.agent, case when f.thread = '' then '${MAIN_AGENT}' else '${UNKNOWN_AGENT}' end)`),
  project: sql`s.project`,
  branch: sql`f.branch`,
  person: sql`s.person`,
  session: sql`f.session`,
};

export function columnOf(source: Source, attribute: Attribute): SQL {
  // Not `s.team`, which names a team of agents.
  if (attribute === 'team') return teamAt(sql`(${source.time})::bigint * ${sql.raw(`${source.timeUnit}`)}`);
  return attribute === 'purpose' ? source.purpose : COLUMNS[attribute];
}

const allOf = (conditions: SQL[]): SQL => sql.join([sql`true`, ...conditions], sql` and `);
const anyOf = (conditions: SQL[]): SQL => sql`(${sql.join(conditions, sql` or `)})`;

export function withinPeriod({ time, timeUnit }: Source, { from, to, tz, filters }: Query): SQL {
  const since = (at: number): SQL => sql`${time} >= ${Math.ceil(at / timeUnit)}`;
  const before = (at: number): SQL => sql`${time} < ${Math.ceil(at / timeUnit)}`;
  const conditions = TIME_UNITS.flatMap((unit) => {
    const buckets = filters[unit]?.map((label) => bucketNamed(label, unit, tz));
    return buckets ? [anyOf(buckets.map(({ start, end }) => allOf([since(start), before(end)])))] : [];
  });
  if (from) conditions.push(since(bucketNamed(from, 'day', tz).start));
  if (to) conditions.push(before(bucketNamed(to, 'day', tz).end));
  return allOf(conditions);
}

/** `from … where …`. The planner drops whichever joins the statement does not use. */
export function scopeOf(source: Source, query: Query, ...conditions: SQL[]): SQL {
  const filters = ATTRIBUTES.flatMap((attribute) => {
    const values = query.filters[attribute];
    if (!values) return [];
    const column = columnOf(source, attribute);
    const listed = sql`${column} = any(${arrayOf(values)})`;
    return [values.includes(NONE) ? anyOf([listed, sql`${column} is null`]) : listed];
  });
  return sql`from ${source.table} f
    left join ${sessions} s on s.session = f.session
    left join ${memberships} member on member.person = s.person
    left join ${formerTeams} former on former.person = s.person
    left join ${threads} t on t.session = f.session and t.thread = f.thread
    where ${allOf([withinPeriod(source, query), ...filters, ...conditions])}`;
}

export function onlySessions(query: Query, ids: string[]): Query {
  return { ...query, filters: { ...query.filters, session: ids } };
}

export function pagedBy(page?: Page): SQL {
  return page ? sql`limit ${page.limit} offset ${page.offset ?? 0}` : sql``;
}
