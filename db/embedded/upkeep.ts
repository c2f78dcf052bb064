import { sql } from 'drizzle-orm';
import { type Db, rowsOf } from '../client';

/** Bounds both the log on disk and the time that recovery takes after a crash. */
const CHECKPOINT_AFTER_BYTES = 128 * 2 ** 20;

/** PGlite has no checkpointer and no autovacuum. One table per statement, so that other work gets its turn. */
export async function keepUp(db: Db): Promise<void> {
  await db.execute(sql`select pg_stat_force_next_flush()`);
  const tables = await rowsOf<{ name: string; bloated: boolean; outgrown: boolean }>(
    db,
    sql`select relid::regclass::text as name,
          n_dead_tup > 1000 + 0.2 * n_live_tup as bloated,
          n_mod_since_analyze > 500 + 0.75 * n_live_tup as outgrown
        from pg_stat_user_tables`,
  );
  for (const { name, bloated, outgrown } of tables) {
    if (bloated) await db.execute(sql.raw(`vacuum (analyze) ${name}`));
    else if (outgrown) await db.execute(sql.raw(`analyze ${name}`));
  }

  const [log] = await rowsOf<{ due: boolean }>(
    db,
    sql`select pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_AFTER_BYTES} as due from pg_control_checkpoint()`,
  );
  if (log?.due) await db.execute(sql`checkpoint`);
}
