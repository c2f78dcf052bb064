import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import { usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { groupBy, isFilled, lastOf, sumOf } from '@/lib/core/collections';
import { DAY_MS, MINUTE_MS } from '@/lib/core/durations';
import { countOf, formatCompact, formatMoney, formatPercent } from '@/lib/core/format';
import { among } from '@/lib/rollups/aliases';
import { requestsOnce } from '@/lib/rollups/once-each';
import { dollars } from '@/lib/usage/sums';
import { burstOf } from '../bursts';
import { inTimeOrder, OCCURRENCE, type Occurrence } from '../places';
import { type Detector, describeAgent } from './detector';

const SLOTS_A_DAY = DAY_MS / SLOT_MS;
const USUAL_DAYS = 7;
/** Fewer active quarter-hours than this say nothing about what is usual. */
const LEAST_SAMPLE = 20;

/** The median cost of a session's active quarter-hour, in the week before that UTC day. */
async function usualPace(db: Db, day: number): Promise<number | null> {
  const [row] = await rowsOf<{ median: number }>(
    db,
    sql`select percentile_cont(0.5) within group (order by cost) as median from (
          select sum(cost_nano_usd)::float8 as cost from ${usageSlots}
          where slot >= ${(day - USUAL_DAYS) * SLOTS_A_DAY} and slot < ${day * SLOTS_A_DAY} group by session, slot) paces
        having count(*) >= ${LEAST_SAMPLE}`,
  );
  return row?.median || null;
}

type Spend = Occurrence & { cost: number; usual: number | null };

const dayOf = ({ at }: Occurrence): number => Math.floor(at / DAY_MS);
const costOf = ({ cost }: Spend): number => cost;

export const burnRate: Detector<'burn-rate', Spend> = {
  async load(db, sessions, { usd, minutes }) {
    // The slots rule out nearly every session, without a look at its requests.
    const fast = await rowsOf<{ session: string }>(
      db,
      sql`select distinct session from (
            select session, sum(sum(cost_nano_usd)) over (partition by session order by slot
              range ${sql.raw(`${Math.ceil((minutes * MINUTE_MS) / SLOT_MS)}`)} preceding) as cost
            from ${usageSlots} where ${among(sessions)} group by session, slot) spans where cost >= ${usd * 1e9}::float8`,
    );
    if (fast.length === 0) return [];
    const spends = await rowsOf<Spend>(
      db,
      sql`select ${OCCURRENCE}, cost_nano_usd::float8 as cost
          from ${requestsOnce(among(fast.map(({ session }) => session)))} r where cost_nano_usd > 0`,
    );
    const bursts = [...groupBy(spends.sort(inTimeOrder), ({ session }) => session).values()].flatMap(
      (own) => burstOf(own, minutes * MINUTE_MS, usd * 1e9, costOf).events,
    );
    const usual = new Map<number, number | null>();
    for (const day of new Set(bursts.map(dayOf))) usual.set(day, await usualPace(db, day));
    return bursts.map((spend) => ({ ...spend, usual: usual.get(dayOf(spend)) ?? null }));
  },
  judge(spends, { usd, minutes, times }) {
    const usual = ((spends[0].usual ?? 0) * minutes * MINUTE_MS) / SLOT_MS;
    const { events, peak } = burstOf(spends, minutes * MINUTE_MS, Math.max(usd * 1e9, usual * times), costOf);
    const against = usual > 0 ? `, ${formatCompact(peak / usual)} times the usual ${formatMoney(dollars(usual))}` : '';
    return {
      events,
      severity: 'warning',
      title: 'Fast burn',
      text: `The session spent ${formatMoney(dollars(peak))} within ${countOf(minutes, 'minute')}${against}.`,
    };
  },
};

/** Smaller prompts cost little either way, and some are too small to be cached at all. */
const LARGE_PROMPT = 20_000;

type Miss = Occurrence & { read: number; prompt: number; cost: number | null };

/** It looks at the rate itself and not for a drop, so a cache that never worked is found too. */
export const cacheCollapse: Detector<'cache-collapse', Miss> = {
  load: (db, sessions, { percent, requests }) =>
    rowsOf(
      db,
      sql`select ${OCCURRENCE}, read, prompt, cost from (
            select id, session, thread, at, cache_read as read, prompt, cost_nano_usd::float8 as cost,
              count(*) over (partition by session, thread) as misses
            from ${requestsOnce(among(sessions))} r
            where purpose = 'turn' and prompt >= ${LARGE_PROMPT} and cache_read < prompt * ${percent / 100}::float8
          ) missed where misses >= ${requests}`,
    ),
  judge(misses, { requests, minutes }, places) {
    const events = [...groupBy(misses, ({ thread }) => thread).values()]
      .flatMap((own) => burstOf(own, minutes * MINUTE_MS, requests).events)
      .sort(inTimeOrder);
    if (!isFilled(events)) return null;
    const tokens = sumOf(events, ({ prompt }) => prompt);
    const rate = formatPercent(sumOf(events, ({ read }) => read) / tokens);
    const whose = describeAgent(places, lastOf(events));
    return {
      events,
      severity: 'warning',
      title: 'Cache collapse',
      text: `The hit rate was ${rate} over ${countOf(events.length, 'request')} and ${formatCompact(tokens)} tokens, latest for ${whose}.`,
      costUsd: events.some(({ cost }) => cost !== null) ? dollars(sumOf(events, ({ cost }) => cost ?? 0)) : null,
      costOf: 'those requests',
    };
  },
};
