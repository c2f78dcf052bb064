import { and, gt, gte, sql } from 'drizzle-orm';
import { planLimits } from '@/db/schema';
import { describeLimit } from '@/lib/core/alerts/plan-windows';
import { greatest, groupBy, maxOf } from '@/lib/core/collections';
import { HOUR_MS, MINUTE_MS } from '@/lib/core/durations';
import { countOf, formatCompact, formatDuration } from '@/lib/core/format';
import { utcMinute } from '@/lib/core/instants';
import { CHANNEL_LABELS, clientLabel } from '@/lib/core/labels';
import type { Channel } from '@/lib/core/vocabulary';
import { CLEAN_UP_DAYS, isQuiet, readHeard } from '@/lib/sources/heard';
import { readPersonFilter } from '@/lib/team/memberships';
import { ALL_HISTORY, scopeOf, USAGE } from '@/lib/usage/scope';
import { sumUsage } from '@/lib/usage/sums';
import { episodesOf } from '../bursts';
import { type Finding, labelsOfScope, pathWith, SKEW_MS } from '../finding';
import { type Check, STANDING } from './check';

/** Readings of one window can disagree by a little on when it resets. */
const SAME_RESET_MS = 10 * MINUTE_MS;

export const planLimit: Check<'plan-limit'> = {
  async find({ settings: { thresholds }, scope }, { db, since, now }) {
    const readings = await db
      .select()
      .from(planLimits)
      .where(and(gt(planLimits.resetsAt, since - SAME_RESET_MS), gte(planLimits.usedPercent, Math.min(...thresholds))))
      .orderBy(planLimits.resetsAt);
    const covers = await readPersonFilter(db, scope);
    const covered = readings.filter(({ person }) => covers(person));
    const plans = groupBy(covered, ({ client, person, windowMinutes }) =>
      JSON.stringify([client, person, windowMinutes]),
    );
    return [...plans].flatMap(([plan, own]) => {
      const resets = own.map((reading) => ({ at: reading.resetsAt, reading }));
      return episodesOf(resets, SAME_RESET_MS).map((window): Finding => {
        const highest = greatest(window, ({ reading }) => reading.usedPercent);
        const { client, person, windowMinutes, resetsAt, usedPercent, at } = highest.reading;
        const level = thresholds.findLast((percent) => usedPercent >= percent) ?? 0;
        const limit = describeLimit(windowMinutes);
        return {
          ...STANDING,
          client,
          person: person || null,
          level,
          subject: `${plan} ${window[0].at}`,
          anchors: window.map((reset) => `${plan} ${reset.at}`),
          severity: level >= 95 ? 'critical' : 'warning',
          title: `${clientLabel(client)} ${usedPercent >= 100 ? 'has reached' : 'is near'} its ${limit}`,
          text: `${Math.floor(usedPercent)}% of the plan’s ${limit} is used. It resets at ${utcMinute(resetsAt)}.`,
          path: '/sources',
          startedAt: at,
          lastAt: at,
          endsAt: at > now + SKEW_MS ? 0 : resetsAt,
        };
      });
    });
  },
};

/** These report in every session, once they are set up. */
const STEADY_CHANNELS: Channel[] = ['hooks', 'logs'];

export const collectorQuiet: Check<'collector-quiet'> = {
  presentOnly: () => true,
  async find({ settings, scope }, { db, now }) {
    const covers = await readPersonFilter(db, scope);
    const heard = (await readHeard(db)).filter(({ person }) => covers(person));
    const quietMs = settings.hours * HOUR_MS;
    const quiet = (who: string[], lastHeard: number, dueAt: number): Omit<Finding, 'title' | 'text'> => ({
      ...STANDING,
      severity: 'warning',
      path: '/sources',
      startedAt: lastHeard + quietMs,
      lastAt: dueAt,
      subject: JSON.stringify([...who, lastHeard]),
    });
    const length = formatDuration(quietMs);

    return heard.flatMap(({ machine, name, person, lastAt: last, channels: own }): Finding[] => {
      if (isQuiet(last, settings.hours, now)) {
        const text = `Nothing has arrived since ${utcMinute(last)}. Clients delete their transcripts after ${CLEAN_UP_DAYS} days, so start its collector before then.`;
        return [{ ...quiet([machine], last, last + quietMs), person, title: `${name} has gone quiet`, text }];
      }
      // An idle client is no fault, but a channel that is silent while the client works is one.
      return own.flatMap(({ client, channel, at }) => {
        const working = maxOf(own, (other) => (other.client === client ? other.at : 0));
        if (!STEADY_CHANNELS.includes(channel) || working - at < quietMs) return [];
        const title = `${CHANNEL_LABELS[channel]} of ${clientLabel(client)} have gone quiet on ${name}`;
        const text = `None has arrived since ${utcMinute(at)}, though the client was at work more than ${length} later. Run "harnessmeter doctor" there.`;
        return [{ ...quiet([machine, client, channel], at, working), client, person, title, text }];
      });
    });
  },
};

export const unpricedModel: Check<'unpriced-model'> = {
  presentOnly: () => true,
  async find({ settings, scope }, { db, now }) {
    const unpriced = scopeOf(
      USAGE,
      { ...ALL_HISTORY, filters: scope },
      sql`f.unpriced > 0 and f.first_at <= ${now + SKEW_MS}`,
    );
    const models = await sumUsage<{ model: string }>(db, { model: sql`f.model` }, unpriced);
    return models
      .filter((sums) => sums.unpriced >= settings.requests)
      .map(({ model, unpriced: count, input, cacheRead, cacheWrite, output, firstAt, lastAt }) => ({
        ...STANDING,
        ...labelsOfScope(scope),
        model,
        subject: model,
        severity: 'warning',
        count,
        title: `No price is known for ${model}`,
        text: `Every total leaves out the cost of its ${countOf(count, 'request')} and ${formatCompact(input + cacheRead + cacheWrite + output)} tokens. Set a rate for it.`,
        costOf: 'those requests',
        path: `${pathWith('/settings', { rate: model })}#own-rates`,
        startedAt: firstAt,
        lastAt,
      }));
  },
};
