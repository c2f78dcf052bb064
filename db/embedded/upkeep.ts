import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '../client';

/** Bounds both the log on disk and the time that recovery takes after a crash. */
const CHECKPOINT_AFTER_BYTES = 128 * 2 ** 20;
/** Under a light load, a smaller log is cleared this often. */
const CHECKPOINT_EVERY = '5 minutes';
const SEGMENT_BYTES = 16 * 2 ** 20;

/** PGlite has no checkpointer and no autovacuum. One table per statement, so that other work gets its turn. */
export async function keepUp(db: Db, mayCheckpoint: () => boolean): Promise<void> {
  await db.execute(sql`select pg_stat_force_next_flush()`);
  // Dead rows are counted only since this process started. Growth since the last vacuum covers the earlier ones.
  const due = await rowsOf<{ name: string }>(
    db,
    sql`select relid::regclass::text as name from pg_stat_user_tables join pg_class on pg_class.oid = relid
        where n_dead_tup > 1000 + 0.2 * reltuples or pg_relation_size(relid) / 8192 > 8 + 2 * relpages`,
  );
  for (const { name } of due) await db.execute(sql.raw(`vacuum (analyze) ${name}`));

  const [log] = await rowsOf<{ due: boolean }>(
    db,
    sql`select pg_current_wal_insert_lsn() - redo_lsn > case when now() - checkpoint_time > ${CHECKPOINT_EVERY}::interval
          then ${SEGMENT_BYTES}::int else ${CHECKPOINT_AFTER_BYTES}::int end as due from pg_control_checkpoint()`,
  );
  if (log?.due && mayCheckpoint()) await db.execute(sql`checkpoint`);
}
