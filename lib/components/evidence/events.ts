// What a digest is made from, for a batch of sessions.
import { type SQL, sql } from 'drizzle-orm';
import { type Db, rowsOf } from '@/db/client';
import * as tables from '@/db/schema';
import type { Fact } from '@/lib/core/facts';
import type { ComponentKind, Purpose, ToolOutcome } from '@/lib/core/vocabulary';
import { onceEach, signalsOnce } from '@/lib/rollups/once-each';
import type { DigestedUse } from './session-digest';

export interface Slot {
  thread: string;
  model: string;
  purpose: Purpose;
  firstAt: number;
  lastAt: number;
  requests: number;
  unpriced: number;
  input: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWrite1h: number;
  output: number;
  costNanoUsd: number;
}

interface Rows {
  sessions: Pick<Fact<'sessions'>, 'client' | 'person' | 'project'>;
  slots: Slot;
  loads: Fact<'loads'>;
  calls: { tool: string | null; outcome: ToolOutcome; calls: number };
  counts: { kind: 'prompt' | 'api-error' | 'compaction'; count: number };
  uses: DigestedUse;
  labels: DigestedUse;
  possibleUses: { kind: ComponentKind; name: string | null };
  hookRuns: Fact<'hookRuns'>;
}

export type SessionEvents = { [Part in keyof Rows]: Rows[Part][] };

const SLOT_SUMS = sql.raw(`first_at as "firstAt", last_at as "lastAt", requests, unpriced,
  input, cache_read as "cacheRead", cache_write as "cacheWrite", cache_write_1h as "cacheWrite1h", output,
  cost_nano_usd as "costNanoUsd"`);

function statements(chosen: SQL): Record<keyof Rows, SQL> {
  return {
    sessions: sql`select session, client, person, project from ${tables.sessions} where ${chosen}`,
    slots: sql`select session, thread, model, purpose, ${SLOT_SUMS} from ${tables.usageSlots} where ${chosen}
      order by first_at, thread, model, purpose, branch`,
    loads: sql`select * from ${tables.loads} where ${chosen} order by thread, at nulls first, listing`,
    calls: sql`select session, tool, outcome, sum(calls) as calls from ${tables.toolSlots} where ${chosen}
      group by 1, 2, 3 order by 2, 3`,
    counts: sql`select session, kind, count(*) from ${signalsOnce(chosen)} signals
      where kind in ('prompt', 'api-error') group by 1, 2
      union all select session, 'compaction', count(*) from ${tables.matchedCompactions} where ${chosen} group by 1`,
    uses: sql`select session, kind, name, count(*) as uses, min(at) as "firstAt", max(at) as "lastAt",
        bool_or(built_in) as "builtIn", count(refused) < count(*) as "provesItExists"
      from ${onceEach(tables.componentUses, 'kind, name', chosen)} u
      left join (select id, outcome as refused from ${tables.toolCalls} where ${chosen} and outcome in ('unknownTool', 'failed')) c
        on c.id = u.id and u.kind <> 'hook' and (refused = 'unknownTool' or u.kind in ('agent', 'skill'))
      group by 1, 2, 3 order by 2, 3`,
    // Telemetry names a skill on its requests though it hides it elsewhere, and a teammate is started by no call.
    labels: sql`select *, 1 as uses, false as "builtIn", false as "provesItExists" from (
        select session, 'skill' as kind, skill as name, min(at) as "firstAt", max(at) as "lastAt"
        from ${tables.requests} where ${chosen} and skill is not null group by 1, 3
        union all
        select session, 'agent', agent, min(first_at), max(last_at)
        from ${tables.usageSlots} join ${tables.threads} using (session, thread)
        where ${chosen} and agent is not null group by 1, 3
        union all
        select session, 'agent', subject, min(at), max(at)
        from ${tables.signals} where ${chosen} and kind = 'runs-as' group by 1, 3) named order by 2, 3`,
    possibleUses: sql`select session, code as kind, subject as name from ${tables.signals}
      where ${chosen} and kind = 'possible-use' and code in ('skill', 'agent') group by 1, 2, 3 order by 2, 3`,
    hookRuns: sql`select session, thread, at, channel, firing, script, outcome, duration_ms as "durationMs",
      added_chars as "addedChars" from ${tables.hookRuns} where ${chosen} order by at, id`,
  };
}

export async function readEvents(tx: Db, chosen: SQL): Promise<Map<string, SessionEvents>> {
  const events = new Map<string, SessionEvents>();
  for (const [part, statement] of Object.entries(statements(chosen))) {
    // As one JSON value, bigints arrive as numbers, and the driver has one row to parse. Without the offset, Citus
    // aggregates shard by shard, and loses the rows' order and their fields' names.
    const [all] = await rowsOf<{ rows: { session: string }[] | null }>(
      tx,
      sql`select json_agg(part) as rows from (${statement} offset 0) part`,
    );
    for (const { session, ...row } of all?.rows ?? []) {
      const own = events.get(session) ?? noEvents();
      events.set(session, own);
      (own[part as keyof Rows] as object[]).push(row);
    }
  }
  return events;
}

function noEvents(): SessionEvents {
  return {
    sessions: [],
    slots: [],
    loads: [],
    calls: [],
    counts: [],
    uses: [],
    labels: [],
    possibleUses: [],
    hookRuns: [],
  };
}
