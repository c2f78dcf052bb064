// What differs on Citus while Harnessmeter runs. Elsewhere it costs one query per process.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { type Db, dialectOf, rowsOf } from './client';

const POLL_MS = 20;
const MOST_POLLS = 250;

const known = new WeakMap<object, boolean>();

export async function hasCitus(db: Db): Promise<boolean> {
  const dialect = dialectOf(db);
  if (!known.has(dialect)) {
    known.set(dialect, (await rowsOf(db, sql`select from pg_extension where extname = 'citus'`)).length > 0);
  }
  return known.get(dialect) === true;
}

async function halfCommitted(db: Db): Promise<string[]> {
  const prepared = `select string_agg(gid, ' ') from pg_prepared_xacts where database = current_database()`;
  const workers = await rowsOf<{ success: boolean; result: string }>(
    db,
    sql`select success, result from run_command_on_workers(${prepared})`,
  );
  const failed = workers.find(({ success }) => !success);
  if (failed) throw new Error(`a Citus worker does not answer (${failed.result})`);
  return workers.flatMap(({ result }) => result.split(' ')).filter(Boolean);
}

/**
 * Citus commits on the coordinator first and on its workers afterwards, a minute afterwards if a node crashed. Whoever
 * acts on a coordinator's row, such as a stale mark or a lock, waits here for the rest of what was written with it.
 */
export async function awaitWorkers(db: Db): Promise<void> {
  if (!(await hasCitus(db))) return;
  let awaited = await halfCommitted(db);
  for (let polls = 0; awaited.length > 0; polls += 1) {
    if (polls === MOST_POLLS) throw new Error('Citus is still recovering a transaction on its workers');
    await sleep(POLL_MS);
    const left = await halfCommitted(db);
    awaited = awaited.filter((id) => left.includes(id));
  }
}
