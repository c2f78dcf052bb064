// Rules about one session. Each has at most one alert per session, which fires again if the trouble comes back.

import type { Db } from '@/db/client';
import type { AlertKind, SettingsOf } from '@/lib/core/alerts/kinds';
import type { AlertRule } from '@/lib/core/answers';
import { groupBy, isFilled, lastOf } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { shortId } from '@/lib/core/format';
import { instant } from '@/lib/core/instants';
import { NOTICE_SEVERITIES } from '@/lib/core/notices';
import { threadName } from '@/lib/core/thread-names';
import { MAIN_AGENT } from '@/lib/core/vocabulary';
import { type Finding, pathWith, SKEW_MS, shared } from '../finding';
import { inTimeOrder, type Occurrence, type Places, readPlaces } from '../places';

/** Of each end. A fork copies a session's first events or, after a compaction, its last. */
const ANCHORS = 8;

type Wording = Pick<Finding, 'severity' | 'title' | 'text'> & Partial<Pick<Finding, 'count' | 'costUsd' | 'costOf'>>;
export type Judgement = Wording & { events: Occurrence[] };

export interface Detector<Kind extends AlertKind, Event extends Occurrence = Occurrence> {
  /** The sessions, and any others whose alerts depend on them. */
  widen?(db: Db, sessions: string[]): Promise<string[]>;
  load(db: Db, sessions: string[], settings: SettingsOf<Kind>): Promise<Event[]>;
  /** Gets one session's events that are in scope, in time order. With no events in the answer, nothing is wrong. */
  judge(events: [Event, ...Event[]], settings: SettingsOf<Kind>, places: Places): Judgement | null;
}

/** It fires until its latest event has been followed by quiet. An event dated in the future makes nothing fire. */
export function findingOf(
  rule: AlertRule,
  events: [Occurrence, ...Occurrence[]],
  wording: Wording,
  places: Places,
  now: number,
): Finding {
  const happened = events.findLast(({ at }) => at <= now + SKEW_MS);
  const latest = happened ?? lastOf(events);
  const labels = events.map(places.labelsOf);
  const common = (name: keyof (typeof labels)[number]): string | null => shared(labels.map((each) => each[name]));
  const moment = { thread: threadName(latest), at: instant(latest.at) };
  return {
    subject: events[0].session,
    anchors: [...new Set([...events.slice(0, ANCHORS), ...events.slice(-ANCHORS)].map(({ id }) => id))],
    client: common('client'),
    project: common('project'),
    person: common('person'),
    team: common('team'),
    agent: common('agent'),
    model: null,
    session: common('session'),
    level: NOTICE_SEVERITIES.indexOf(wording.severity),
    count: events.length,
    costUsd: places.costOf(events),
    costOf: 'the session',
    path: places.hasPage(latest)
      ? `${pathWith(`/sessions/${encodeURIComponent(latest.session)}`, moment)}#timeline`
      : pathWith('/alerts', { session: latest.session }),

    startedAt: events[0].at,
    lastAt: latest.at,
    endsAt: happened ? happened.at + rule.resolveMinutes * MINUTE_MS : 0,
    ...wording,
  };
}

export async function detect<Kind extends AlertKind, Event extends Occurrence>(
  db: Db,
  detector: Detector<Kind, Event>,
  rule: AlertRule<Kind>,
  sessions: string[],
  now: number,
): Promise<Finding[]> {
  const loaded = await detector.load(db, sessions, rule.settings);
  if (loaded.length === 0) return [];
  const places = await readPlaces(db, loaded);
  const covered = loaded.filter((event) => places.covers(rule.scope, event)).sort(inTimeOrder);
  return [...groupBy(covered, ({ session }) => session)].flatMap(([session, own]) => {
    const judgement = detector.judge(own, rule.settings, places);
    if (!judgement) return [];
    const { events, ...wording } = judgement;
    const title = `${wording.title} in ${places.labelsOf(own[0]).project ?? `session ${shortId(session)}`}`;
    return isFilled(events) ? [findingOf(rule as AlertRule, events, { ...wording, title }, places, now)] : [];
  });
}

export function describeAgent(places: Places, event: Occurrence): string {
  const { agent } = places.labelsOf(event);
  return agent === MAIN_AGENT ? 'the main agent' : `agent “${agent}”`;
}
