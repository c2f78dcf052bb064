import { sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { rowsOf } from '@/db/client';
import { confusions, requests, toolCalls } from '@/db/schema';
import { groupBy, isFilled, lastOf, sumOf } from '@/lib/core/collections';
import { MINUTE_MS } from '@/lib/core/durations';
import { countOf } from '@/lib/core/format';
import { among } from '@/lib/rollups/aliases';
import { dollars } from '@/lib/usage/sums';
import { burstOf } from '../bursts';
import { inTimeOrder, type Occurrence } from '../places';
import { type Detector, describeAgent } from './detector';

type Repeat = Occurrence & { tool: string; request: string | null; cost: number | null };

export const toolLoop: Detector<'tool-loop', Repeat> = {
  async load(db, sessions) {
    const repeats = await rowsOf<Omit<Repeat, 'cost'>>(
      db,
      sql`select repeat.id, repeat.session, repeat.thread, repeat.at::float8, from_tool as tool, made.request
          from (select * from ${confusions} where ${among(sessions)} and signal = 'loop') repeat
          left join ${toolCalls} made on made.id = repeat.id`,
    );
    if (repeats.length === 0) return [];
    // Not a join: on Citus, a call and its request are on different nodes.
    const paid = await db
      .select({ id: requests.id, cost: requests.costNanoUsd })
      .from(requests)
      .where(sql`id = any(${arrayOf(repeats.flatMap(({ request }) => request ?? []))})`);
    const costs = new Map<string | null, number | null>(paid.map(({ id, cost }) => [id, cost]));
    return repeats.map((repeat) => ({ ...repeat, cost: costs.get(repeat.request) ?? null }));
  },
  judge(all, { repeats, minutes }, places) {
    const events = [...groupBy(all, ({ thread, tool }) => `${thread}\0${tool}`).values()]
      .flatMap((own) => burstOf(own, minutes * MINUTE_MS, repeats).events)
      .sort(inTimeOrder);
    if (!isFilled(events)) return null;
    const latest = lastOf(events);
    const own = events.filter(({ thread, tool }) => thread === latest.thread && tool === latest.tool);
    // One reply can make several calls.
    const costs = new Map(events.flatMap(({ request, cost }) => (cost === null ? [] : [[request, cost] as const])));
    return {
      events,
      severity: 'warning',
      title: 'Tool loop',
      text: `An identical call to ${latest.tool} was repeated ${countOf(own.length, 'time')} by ${describeAgent(places, latest)}.`,
      ...(costs.size > 0 && { costUsd: dollars(sumOf(costs.values(), (cost) => cost)), costOf: 'the repeats' }),
    };
  },
};
