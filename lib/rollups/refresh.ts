import { inArray, lte, max, type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { arrayOf, selectRows } from '@/db/bulk';
import type { Db } from '@/db/client';
import { requests, rollupState, staleSessions, toolCalls, toolSlots, usageSlots } from '@/db/schema';
import { SLOT_MS } from '@/lib/core/calendar';
import { earliestMarks, type StaleMark } from './stale';

const MARKS_PER_STEP = 200;
const SLOT = sql.raw(`(e.at / ${SLOT_MS})::int`);

interface Rollup {
  events: PgTable;
  slots: PgTable;
  /** Columns that split a thread's slot further. */
  splitBy: string;
  aggregates: Record<string, string>;
}

const ROLLUPS: Rollup[] = [
  {
    events: requests,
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
      saved_nano_usd: 'coalesce(sum(saved_nano_usd), 0)',
      requests: 'count(*)',
      unpriced: 'count(*) - count(cost_nano_usd)',
      cache_unknown: 'count(*) - count(cache_read)',
      lower_bound: 'count(*) filter (where not final)',
      peak_prompt: `case when purpose = 'turn' then max(prompt) else 0 end`,
    },
  },
  { events: toolCalls, slots: toolSlots, splitBy: 'tool, outcome', aggregates: { calls: 'count(*)' } },
];

function recompute({ events, slots, splitBy, aggregates }: Rollup, marks: StaleMark[]): SQL[] {
  const stale = sql`(${selectRows(staleSessions, ['session', 'fromSlot'], marks)}) stale`;
  const marked = sql`e.session = stale.session and e.session = any(${arrayOf(marks.map(({ session }) => session))})`;
  const split = sql.raw(`thread, branch, model, ${splitBy}`);
  return [
    sql`delete from ${slots} e using ${stale} where ${marked} and e.slot >= stale.from_slot`,
    sql`insert into ${slots} (slot, session, ${split}, ${sql.raw(Object.keys(aggregates).join(', '))})
        select ${SLOT}, e.session, ${split}, ${sql.raw(Object.values(aggregates).join(', '))}
        from ${events} e, ${stale} where ${marked} and ${SLOT} >= stale.from_slot
        group by 1, 2, ${split}`,
  ];
}

async function refreshSome(tx: Db, lastMark: number): Promise<boolean> {
  await tx.select().from(rollupState).for('update');
  const next = tx
    .select({ session: staleSessions.session })
    .from(staleSessions)
    .where(lte(staleSessions.id, lastMark))
    .orderBy(staleSessions.id)
    .limit(MARKS_PER_STEP);
  const marks = await tx.delete(staleSessions).where(inArray(staleSessions.session, next)).returning();
  if (marks.length === 0) return false;

  // During a first import there are no statistics yet, and scanning all events at every step would be quadratic.
  await tx.execute(sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);
  for (const rollup of ROLLUPS) {
    for (const statement of recompute(rollup, earliestMarks(marks))) await tx.execute(statement);
  }
  await tx.update(rollupState).set({ revision: sql`${rollupState.revision} + 1` });
  return true;
}

/**
 * Recomputes whatever was marked before this call, so a read that follows sees all that ingest has acknowledged.
 * Slots are recomputed rather than adjusted, under a row lock, so servers that share a database cannot drift.
 */
export async function refreshRollups(db: Db): Promise<void> {
  const [pending] = await db.select({ lastMark: max(staleSessions.id) }).from(staleSessions);
  const lastMark = pending?.lastMark;
  if (lastMark) while (await db.transaction((tx) => refreshSome(tx, lastMark)));
}

/** Marks everything. Reads stay right meanwhile, as each waits for the refresh. */
export async function rebuildRollups(db: Db): Promise<void> {
  const tables = ROLLUPS.flatMap(({ events, slots }) => [events, slots]);
  const everySession = sql.join(
    tables.map((table) => sql`select session, 0 from ${table}`),
    sql` union `,
  );
  await db.execute(sql`insert into ${staleSessions} (session, from_slot) ${everySession}`);
  await refreshRollups(db);
}
