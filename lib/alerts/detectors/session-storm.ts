// Sessions that start at a runaway rate, as when a hook starts one of its own. They are counted per person.

import { and, eq, isNull, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { alerts, sessionStarts, sessions as sessionTable } from '@/db/schema';
import type { AlertRule } from '@/lib/core/answers';
import { groupBy, lastOf } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { among } from '@/lib/rollups/aliases';
import { burstOf, episodesOf } from '../bursts';
import { type Finding, pathWith } from '../finding';
import { type Occurrence, readPlaces } from '../places';
import { recordFindings } from '../record';
import { findingOf } from './detector';
import { describeStorm, threadStarts } from './storm';

type Rule = AlertRule<'spawn-storm'>;
type Span = { startedAt: number; lastAt: number };

/** A service may open a session for every request that it serves. */
const SERVICE_CLIENT = 'home-made';

const overlap = (a: Span, b: Span): boolean => a.startedAt <= b.lastAt && b.startedAt <= a.lastAt;

/** Returns the sessions' times, both as they were and as they are. */
export async function recomputeStarts(tx: Db, sessions: string[]): Promise<number[]> {
  const before = await tx.delete(sessionStarts).where(among(sessions)).returning();
  const after = await rowsOf<{ at: number }>(
    tx,
    sql`insert into ${sessionStarts} (session, at) select session, min(at) from ${threadStarts(sessions)} starts
        where session not in (select session from ${sessionTable} where ${among(sessions)} and client = ${SERVICE_CLIENT})
        group by session returning at::float8`,
  );
  return [...before, ...after].map(({ at }) => at);
}

/** The starts of these sessions that have enough of the same person's around them to be worth a closer look. */
function crowdedStarts(tx: Db, sessions: string[], { settings }: Rule): Promise<{ at: number }[]> {
  const windowMs = settings.minutes * MINUTE_MS;
  const started = sql`${sessionStarts} left join ${sessionTable} using (session)`;
  return rowsOf(
    tx,
    sql`select at::float8 from (select at, person from ${started} where ${among(sessions)}) own where exists (
          select from (select at, person from ${started}) other
          where other.at between own.at - ${windowMs} and own.at + ${windowMs} and other.person is not distinct from own.person
          offset ${settings.sessions - 1})`,
  );
}

async function stormsIn(tx: Db, rule: Rule, span: Span, now: number): Promise<Finding[]> {
  const starts = await rowsOf<Occurrence>(
    tx,
    sql`select session as id, session, '' as thread, at::float8 from ${sessionStarts}
        where at between ${span.startedAt} and ${span.lastAt} order by at, session`,
  );
  const places = await readPlaces(tx, starts);
  const covered = starts.filter((start) => places.covers(rule.scope, start));
  const { sessions, minutes } = rule.settings;
  return [...groupBy(covered, (start) => places.labelsOf(start).person)].flatMap(([person, own]) =>
    episodesOf(burstOf(own, minutes * MINUTE_MS, sessions).events, rule.resolveMinutes * MINUTE_MS).map((events) => {
      const pace = describeStorm(events, 'session', burstOf(events, minutes * MINUTE_MS, sessions).peak, minutes);
      const text = `${pace} A hook or a script may be starting sessions of its own.`;
      const finding = findingOf(rule, events, { severity: 'critical', title: '', text }, places, now);
      const [from, to] = [events[0], lastOf(events)].map(({ at }) => utcDay(at));
      const { project } = finding;
      return {
        ...finding,
        title: `Session storm${project ? ` in ${project}` : ''}`,
        costOf: 'these sessions',
        path: events.some(places.hasPage)
          ? pathWith('/sessions', { from, to, tz: 'UTC', project, person })
          : pathWith('/alerts', { rule: rule.id }),
      };
    }),
  );
}

/** Looks only around the moments that changed, and as far as the storms already known there reach. */
export async function evaluateSessionStorms(
  tx: Db,
  rule: Rule,
  changed: { sessions: string[]; moments: number[] },
  now: number,
): Promise<void> {
  const known = await tx
    .select()
    .from(alerts)
    .where(and(eq(alerts.rule, rule.id), isNull(alerts.session)));
  const touched = changed.moments.filter((at) => known.some((alert) => overlap(alert, { startedAt: at, lastAt: at })));
  const moments = [...(await crowdedStarts(tx, changed.sessions, rule)), ...touched.map((at) => ({ at }))];
  const windowMs = rule.settings.minutes * MINUTE_MS;
  const reach = windowMs + rule.resolveMinutes * MINUTE_MS;

  const looks = episodesOf(
    moments.sort((a, b) => a.at - b.at),
    2 * reach,
  );
  for (const cluster of looks) {
    const near = { startedAt: cluster[0].at - reach, lastAt: lastOf(cluster).at + reach };
    const stored = await tx
      .select()
      .from(alerts)
      .where(
        sql`rule = ${rule.id} and session is null and started_at <= ${near.lastAt} and last_at >= ${near.startedAt}`,
      );
    const span = {
      startedAt: Math.min(near.startedAt, ...stored.map(({ startedAt }) => startedAt)) - windowMs,
      lastAt: Math.max(near.lastAt, ...stored.map(({ lastAt }) => lastAt)) + windowMs,
    };
    const concerns = (finding: Finding): boolean =>
      overlap(finding, near) || stored.some((alert) => alert.person === finding.person && overlap(alert, finding));
    await recordFindings(tx, rule, stored, (await stormsIn(tx, rule, span, now)).filter(concerns), now);
  }
}
