// Puts the planted sessions into a calendar of ordinary ones.

import { DAY_MS, HOUR_MS } from '@/lib/core/durations';
import { utcDay } from '@/lib/core/instants';
import { type Calendar, planSession, type SessionPlan, weekdaysOf } from '../schedule';
import { SCRIPTS } from './scripts';

const TUESDAY = 2;
const RUNAWAY_DAYS_OF_WORK = 1.05;
const GATEWAY_FROM = 0.78;
const GATEWAY_SIZE = 0.8;

/** On the last Tuesday that is well over. `dayOfWork` is the size of a weekday's sessions together. */
export function planRunaway(calendar: Calendar, dayOfWork: number): SessionPlan[] {
  const day = weekdaysOf(calendar).findLast(
    (at) => new Date(at).getUTCDay() === TUESDAY && at < calendar.now - 3 * DAY_MS,
  );
  if (day === undefined) return [];
  const plan = planSession(calendar, day + 9 * HOUR_MS, calendar.people[0]);
  return [{ ...plan, story: 'runaway', size: dayOfWork * RUNAWAY_DAYS_OF_WORK }];
}

/** One on each of the latest weekdays but Tuesdays, or several in a short history. Each takes from that day's work. */
export function planScripts(calendar: Calendar, others: SessionPlan[]): SessionPlan[] {
  const stories = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];
  const days = weekdaysOf(calendar)
    .filter((at) => new Date(at).getUTCDay() !== TUESDAY)
    .slice(-stories.length);
  return stories.flatMap((story, index) => {
    const day = days[Math.floor((index * days.length) / stories.length)];
    if (day === undefined) return [];
    const left = story === 'storm' ? 0.4 : 0.85;
    for (const plan of others) if (utcDay(plan.start) === utcDay(day)) plan.size *= left;
    return { ...planSession(calendar, day + calendar.random.between(10 * HOUR_MS, 16 * HOUR_MS)), story };
  });
}

/** For a while, one person's first session of each day goes through a gateway that drops cache markers. */
export function routeThroughGateway({ people, start, now }: Calendar, plans: SessionPlan[]): void {
  const days = new Set<string>();
  for (const plan of plans) {
    const affected = plan.person === people.at(-1) && !days.has(utcDay(plan.start));
    if (!affected || plan.start < start + GATEWAY_FROM * (now - start) || plan.start > now - DAY_MS) continue;
    days.add(utcDay(plan.start));
    Object.assign(plan, { story: 'gateway', size: GATEWAY_SIZE });
  }
}
