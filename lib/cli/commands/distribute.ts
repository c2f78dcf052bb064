import { checkCluster, distribute } from '@/db/distribute';
import { migrate } from '@/db/migrate';
import { openServerDatabase } from '@/db/server';
import { UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import type { StorageOptions } from '../backend';
import { printTable, say } from '../output';

export async function runDistribute({ databaseUrl }: StorageOptions): Promise<void> {
  if (!databaseUrl) {
    throw new UserError("Give the Citus coordinator's URL with --database-url or HARNESSMETER_DATABASE_URL.");
  }
  const { db, close } = await openServerDatabase(databaseUrl);
  try {
    await checkCluster(db);
    await migrate(db);
    const placements = await distribute(db);
    const rows = placements.map(({ table, column }) => [table, column ? `by ${column}` : 'copied to every node']);
    await printTable(['Table', 'Placed'], rows, 2);
    const moved = placements.filter((placement) => placement.moved).length;
    say(moved > 0 ? `Moved ${countOf(moved, 'table')}.` : 'Every table was in place already.');
  } finally {
    await close();
  }
}
