import { type SQL, sql } from 'drizzle-orm';
import { arrayOf } from '@/db/bulk';
import { confusionSlots, confusions, requests, setups, toolCalls } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { SHELL_TOOLS } from '@/lib/core/tools/purposes';
import { among } from '@/lib/rollups/aliases';
import type { Derivation } from '@/lib/rollups/derived';
import { onceEach } from '@/lib/rollups/once-each';
import type { Source } from '@/lib/usage/scope';

export const CONFUSIONS: Source = { table: confusionSlots, time: sql`f.slot`, timeUnit: SLOT_MS, purpose: sql`'turn'` };

const SAME_THREAD = sql`o.session = c.session and o.thread = c.thread`;

/** Outcomes show two of the signals in any channel. The rest were found where the file was read. */
function judgedCalls(chosen: SQL): SQL {
  return sql`select c.session, c.thread, c.at, c.branch, c.model, c.tool, c.outcome, c.compared, c.request, c.id, k.to_tool,
      case c.outcome when 'unknownTool' then 'unknown-tool' when 'invalidInput' then 'invalid-input' else k.signal end as signal,
      bool_or(c.outcome in ('failed', 'invalidInput', 'unknownTool')) over (partition by c.session, c.thread
        order by c.replied_at, coalesce(c.request, c.id) groups between 1 following and 1 following) as error_after
    from (select *, min(at) over (partition by session, thread, coalesce(request, id)) as replied_at
      from ${onceEach(toolCalls, 'tool', chosen)} c) c
    left join (select id, signal, to_tool from ${confusions} where ${chosen}) k using (id)`;
}

/** Codex and Gemini do not say which request made a call, but record the two at almost the same time. */
const REQUEST = sql`coalesce(c.request, case when c.signal is not null then
  (select o.id from turns o where ${SAME_THREAD} order by abs(o.at - c.at), o.id limit 1) end)`;

const TO_TOOL = sql`case c.signal
  when 'invalid-input' then c.tool
  when 'unknown-tool' then (select o.tool from made o
    where ${SAME_THREAD} and o.at > c.at and coalesce(o.request <> c.request, true) order by o.at, o.id limit 1)
  else c.to_tool end`;

export const confusionDerivation: Derivation = {
  name: 'confusion',
  version: 1,
  async recompute(tx, sessions) {
    const chosen = among(sessions);
    await tx.execute(sql`delete from ${confusionSlots} where ${chosen}`);
    // Postgres looks into `turns` and `made` through the tables' indexes. Citus fetches them from its workers first.
    await tx.execute(sql`
      with turns as not materialized (select id, session, thread, at from ${requests} where ${chosen} and purpose = 'turn'),
      made as not materialized (select id, session, thread, at, tool, request from ${toolCalls} where ${chosen}),
      placed as (
        select c.session, c.thread, c.at, c.branch, c.model, c.tool, c.compared, c.signal, c.error_after,
          ${REQUEST} as request, ${TO_TOOL} as to_tool,
          c.signal is not null and (c.signal <> 'shell-instead' or c.outcome = 'failed') as wasted
        from (${judgedCalls(chosen)}) c),
      shared as (select *, count(*) over (partition by request) as sharers from placed)
      insert into ${confusionSlots} (slot, session, thread, branch, model, tools_loaded, signal, from_tool, to_tool,
        calls, compared, compared_shell, errors_after, unpriced, wasted_nano_usd)
      select (c.at / ${sql.raw(`${SLOT_MS}`)})::int, c.session, c.thread, c.branch, coalesce(c.model, r.model), u.tool_count, c.signal,
        case when c.signal is not null then c.tool end, c.to_tool,
        count(*), count(*) filter (where c.compared),
        count(*) filter (where c.compared and c.tool = any(${arrayOf(SHELL_TOOLS)})),
        count(*) filter (where c.error_after), count(*) filter (where c.wasted and r.cost_nano_usd is null),
        coalesce(sum(r.cost_nano_usd / c.sharers) filter (where c.wasted), 0)
      from shared c
      left join (select id, model, setup, cost_nano_usd from ${requests} where ${chosen}) r on r.id = c.request
      left join ${setups} u on u.id = r.setup
      group by 1, 2, 3, 4, 5, 6, 7, 8, 9`);
  },
};
