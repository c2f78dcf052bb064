import { type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Db } from '@/db/client';
import { requests, toolCalls, toolSlots, usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';

interface Rollup {
  events(chosen: SQL): SQL;
  slots: PgTable;
  /** Columns that split a thread's slot further. */
  splitBy: string;
  aggregates: Record<string, string>;
}

/**
 * The chosen rows of a table of calls or uses, each real one once. Within a session and name, the nth record of a
 * channel without ids is taken to be the nth of any other, so it counts only if no other has that many.
 */
export function onceEach(table: PgTable, name: string, chosen: SQL): SQL {
  const group = sql.raw(`session, ${name}`);
  const columns = sql.raw(`id, thread, at, branch, model, ${table === toolCalls ? 'outcome' : 'built_in'}`);
  return sql`(select ${group}, ${columns} from ${table} where ${chosen} and unkeyed is null
    union all
    (select distinct on (${group}, nth) ${group}, ${columns} from (
       select *, row_number() over (partition by ${group}, unkeyed order by at, id) as nth,
         count(*) filter (where unkeyed is null) over (partition by ${group}) as keyed
       from ${table} where session in (select session from ${table} where ${chosen} and unkeyed is not null)
     ) ranked where unkeyed is not null and nth > keyed order by ${group}, nth, unkeyed desc))`;
}

const ROLLUPS: Rollup[] = [
  {
    events: (chosen) => sql`(select * from ${requests} where ${chosen})`,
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
