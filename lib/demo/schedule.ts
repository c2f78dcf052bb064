import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/core/durations';
import { EARLIER_MODELS, type Family, LATER_MODELS, type Model } from './cast/models';
import type { Person } from './cast/people';
import { afterRemoval, type Project } from './cast/projects';
import type { Random } from './random';
import type { PlantedSession } from './truth';

export type ClientVersion = '2.1.150' | '2.1.358';

export interface SessionPlan {
  story: 'ordinary' | 'runaway' | PlantedSession['kind'];
  person: Person;
  project: Project;
  start: number;
  version: ClientVersion;
  models: Record<Family, Model>;
  /** Its size, where an average session is 1. */
  size: number;
}

export interface Calendar {
  random: Random;
  people: Person[];
  start: number;
  now: number;
}

/** How far into the history the new models come out, and the retired skill is removed. */
const MODEL_UPGRADE_AT = 0.5;
export const REMOVAL_AT = 0.7;
const WEEKEND_SHARE = 0.1;
const RECENT_DAYS = 14;

export function planSession({ random, people, ...span }: Calendar, start: number, person?: Person): SessionPlan {
  const who = person ?? random.weighted(people);
  const progress = (start - span.start) / (span.now - span.start);
  const project = random.pick(random.chance(0.6) ? who.projects.slice(0, 1) : who.projects);
  return {
    story: 'ordinary',
    person: who,
    project: progress < REMOVAL_AT ? project : afterRemoval(project),
    start,
    version: progress < who.upgradesAt ? '2.1.150' : '2.1.358',
    models: progress < MODEL_UPGRADE_AT ? EARLIER_MODELS : LATER_MODELS,
    size: (Math.min(random.around(62, 1), 1000) / 100) * who.length,
  };
}

function planDay(calendar: Calendar, midnight: number, sessions: number, busy: boolean): SessionPlan[] {
  const { random, people } = calendar;
  const plans = Array.from({ length: sessions }, () => {
    const person = random.weighted(people);
    return planSession(calendar, midnight + person.startsAt * HOUR_MS + random.between(0, 7.5 * HOUR_MS), person);
  });
  // A day has only so many hours: a long session crowds out the others, which keeps ordinary days alike.
  const drawn = plans.reduce((sum, plan) => sum + plan.size, 0);
  const room = sessions > 3 ? sessions : Math.min(drawn, busy ? sessions + 2 : drawn);
  for (const plan of plans) plan.size *= room / drawn;
  return plans;
}

function midnightsOf({ start, now }: Calendar): number[] {
  const midnights: number[] = [];
  for (let at = Math.floor(start / DAY_MS) * DAY_MS; at < now; at += DAY_MS) midnights.push(at);
  return midnights;
}

function isWeekend(at: number): boolean {
  return new Date(at).getUTCDay() % 6 === 0;
}

/** The midnights that begin the history's whole weekdays. */
export function weekdaysOf(calendar: Calendar): number[] {
  return midnightsOf(calendar).filter((at) => !isWeekend(at) && at >= calendar.start && at + DAY_MS <= calendar.now);
}

/** How many of `count` sessions fall on an average weekday. */
export function perWeekday({ start, now }: Calendar, count: number): number {
  return count / (((now - start) / DAY_MS) * ((5 + 2 * WEEKEND_SHARE) / 7));
}

/** About `count` ordinary sessions, in the order they start. */
export function planSessions(calendar: Calendar, count: number, everyRecentDay: boolean): SessionPlan[] {
  const { random, start, now } = calendar;
  let owed = 0;
  const plans = midnightsOf(calendar).flatMap((midnight) => {
    const adoption = 0.85 + (0.3 * (midnight - start)) / (now - start);
    owed +=
      perWeekday(calendar, count) *
      adoption *
      (isWeekend(midnight) ? WEEKEND_SHARE : 1) *
      (0.85 + 0.3 * random.fraction());
    const sessions = Math.max(Math.floor(owed), everyRecentDay && midnight > now - RECENT_DAYS * DAY_MS ? 1 : 0);
    owed -= sessions;
    return planDay(calendar, midnight, sessions, everyRecentDay);
  });
  // Someone is always at work as the history ends, so that today has data in every time zone.
  plans.push({ ...planSession(calendar, now - 4 * MINUTE_MS), size: 1 });
  return plans.filter((plan) => plan.start >= start && plan.start < now - MINUTE_MS).sort((a, b) => a.start - b.start);
}
