import { and, desc, eq, inArray, type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import type { Db } from '@/db/client';
import { alerts } from '@/db/schema';
import type { AlertFilter, AlertRow, Alerts } from '@/lib/core/answers';
import { TIME_UNITS } from '@/lib/core/calendar';
import { sumOf } from '@/lib/core/collections';
import { UserError } from '@/lib/core/errors';
import { instant } from '@/lib/core/instants';
import { NOTICE_SEVERITIES } from '@/lib/core/notices';
import { NONE, type Page, type Query } from '@/lib/core/query';
import { ALL_HISTORY, scopeOf, USAGE, withinPeriod } from '@/lib/usage/scope';
import type { StoredAlert } from './finding';
import { withAlertsLocked } from './record';
import { readRules } from './rules';
import { readSilencer } from './silences';

const LABELS = ['client', 'project', 'person', 'team', 'agent', 'model', 'session'] as const;
/** A session's alert also matches by what the session used. */
const OF_REQUESTS = ['agent', 'model', 'branch', 'purpose'] as const;

export function rowOf(alert: StoredAlert, ruleName: string, silenced: boolean, now: number): AlertRow {
  const { id, kind, rule, severity, title, text, count, costUsd, costOf, path, withdrawn } = alert;
  const { client, project, person, team, agent, model, session, endsAt, acknowledgedAt, notifiedAt } = alert;
  const firing = endsAt > now;
  return {
    id,
    kind,
    rule,
    ruleName,
    state: firing ? 'firing' : 'resolved',
    severity,
    title,
    text,
    count,
    costUsd,
    costOf,
    client,
    project,
    person,
    team,
    agent,
    model,
    session,
    path,
    startedAt: instant(alert.startedAt),
    lastAt: instant(alert.lastAt),
    resolvedAt: firing ? null : instant(Math.max(endsAt, alert.lastAt)),
    acknowledgedAt: acknowledgedAt === null ? null : instant(acknowledgedAt),
    notifiedAt: notifiedAt === null ? null : instant(notifiedAt),
    silenced: firing && silenced,
    withdrawn,
  };
}

function byAttributes({ filters }: Query): SQL[] {
  const names = [...new Set([...LABELS, ...OF_REQUESTS])];
  return names.flatMap((name) => {
    const values = filters[name];
    if (!values) return [];
    const label = LABELS.find((known) => known === name);
    const labelled = label ? sql`coalesce(${alerts[label]}, ${NONE}) = any(${arrayOf(values)})` : sql`false`;
    if (!OF_REQUESTS.some((known) => known === name)) return [labelled];
    const alerted = sql`f.session in (select distinct session from ${alerts})`;
    const used = scopeOf(USAGE, { ...ALL_HISTORY, filters: { [name]: values } }, alerted);
    return [
      sql`(${labelled} or (${label ? alerts[label] : sql`null`} is null and ${alerts.session} in (select f.session ${used})))`,
    ];
  });
}

function byPeriod({ from, to, tz, filters }: Query, now: number): SQL[] {
  const within = (time: SQL, query: Partial<Query>): SQL =>
    withinPeriod({ ...USAGE, time, timeUnit: 1 }, { tz, filters: {}, ...query });
  const started = sql`${alerts.startedAt}`;
  const last = sql`(case when ${alerts.endsAt} > ${now} then greatest(${alerts.lastAt}, ${now}) else ${alerts.lastAt} end)`;
  const units = { filters: Object.fromEntries(TIME_UNITS.map((unit) => [unit, filters[unit]])) };
  return [within(last, { from }), within(started, { to }), sql`(${within(started, units)} or ${within(last, units)})`];
}

export async function readAlerts(
  db: Db,
  query: Query,
  filter: AlertFilter,
  page: Page | undefined,
  now: number,
): Promise<Alerts> {
  const { id, kinds, rule, state, severity } = filter;
  const firing = sql`(${alerts.endsAt} > ${now})`;
  const chosen = and(
    ...byPeriod(query, now),
    ...byAttributes(query),
    id ? eq(alerts.id, id) : sql`(not ${alerts.withdrawn} or ${alerts.notifiedAt} is not null)`,
    kinds?.length ? inArray(alerts.kind, kinds) : undefined,
    rule ? eq(alerts.rule, rule) : undefined,
    state && (state === 'firing' ? firing : sql`not ${firing}`),
    severity && eq(alerts.severity, severity),
  );
  const count = (condition: SQL): SQL<number> => sql`(count(*) filter (where ${condition}))::int`;
  const counts = await db
    .select({
      kind: alerts.kind,
      alerts: count(sql`true`),
      firing: count(firing),
      critical: count(eq(alerts.severity, 'critical')),
    })
    .from(alerts)
    .where(chosen)
    .groupBy(alerts.kind)
    .orderBy(sql`2 desc, 1`);
  const urgency = sql`case when not ${firing} then 0 when ${alerts.acknowledgedAt} is not null then 1
    else 1 + array_position(${arrayOf(NOTICE_SEVERITIES)}, ${alerts.severity}::text) end`;
  const listed = db
    .select()
    .from(alerts)
    .where(chosen)
    .orderBy(desc(urgency), desc(alerts.lastAt), alerts.title, alerts.id);
  const stored = await (page ? listed.limit(page.limit).offset(page.offset ?? 0) : listed);
  const names = new Map((await readRules(db)).map((known) => [known.id, known.name]));
  const isSilenced = await readSilencer(db, now);
  return {
    rows: stored.map((alert) => rowOf(alert, names.get(alert.rule) ?? alert.rule, isSilenced(alert), now)),
    total: sumOf(counts, (row) => row.alerts),
    kinds: counts,
  };
}

/** An id may be cut short, as long as it names one alert. Returns the whole ids. */
export function acknowledge(db: Db, ids: string[], at: number | null): Promise<string[]> {
  return withAlertsLocked(db, async (tx) => {
    const whole: string[] = [];
    for (const id of ids) {
      const [found, other] = await tx
        .update(alerts)
        .set({ acknowledgedAt: at })
        .where(sql`starts_with(${alerts.id}, ${id})`)
        .returning({ id: alerts.id });
      if (!found || other)
        throw new UserError(
          `"${id}" names ${found ? 'several alerts' : 'no alert'}. "harnessmeter alerts" lists them.`,
        );
      whole.push(found.id);
    }
    return whole;
  });
}
