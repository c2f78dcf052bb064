import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Db } from '@/db/client';
import { toolCalls, toolSlots, usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { onceEach, requestsOnce } from './once-each';

interface Rollup {
  events(chosen: SQL): SQL;
  slots: PgTable;
  /** Columns that split a thread's slot further. */
  splitBy: string;
  aggregates: Record<string, string>;
}

const ROLLUPS: Rollup[] = [
  {
    events: requestsOnce,
    slots: usageSlots,
    splitBy: 'purpose',
    aggregates: {
      first_at: 'min(at)',
      last_at: 'max(at)',
      input: 'sum(input)',
      cache_unknown_input: 'coalesce(sum(input) filter (where cache_read is null), 0)',
      cache_read: 'coalesce(sum(cache_read), 0)',
      cache_write: 'coalesce(sum(cache_write), 0)',
      cache_write_1h: 'sum(cache_write_1h)',
      output: 'sum(output)',
      reasoning: 'sum(reasoning)',
      cost_nano_usd: 'coalesce(sum(cost_nano_usd), 0)',
      list_nano_usd: 'coalesce(sum(list_nano_usd), 0)',
      saved_nano_usd: 'coalesce(sum(saved_nano_usd), 0)',
      requests: 'count(*)',
      unpriced: 'count(*) - count(cost_nano_usd)',
      unlisted: 'count(*) - count(list_nano_usd)',
      cache_unknown: 'count(*) - count(cache_read)',
      lower_bound: 'count(*) filter (where not final)',
      peak_prompt: `case when purpose = 'turn' then max(prompt) else 0 end`,
    },
  },
  {
    events: (chosen) => onceEach(toolCalls, 'tool', chosen),
    slots: toolSlots,
    splitBy: 'tool, outcome',
    aggregates: { calls: 'count(*)' },
  },
];

export async function recomputeSlots(tx: Db, chosen: SQL): Promise<void> {
  for (const { events, slots, splitBy, aggregates } of ROLLUPS) {
    const split = sql.raw(`session, thread, branch, model, ${splitBy}`);
    await tx.execute(sql`delete from ${slots} where ${chosen}`);
    await tx.execute(sql`
      insert into ${slots} (slot, ${split}, ${sql.raw(Object.keys(aggregates).join(', '))})
      select (at / ${sql.raw(`${SLOT_MS}`)})::int, ${split}, ${sql.raw(Object.values(aggregates).join(', '))}
      from ${events(chosen)} events group by 1, ${split}`);
  }
}
