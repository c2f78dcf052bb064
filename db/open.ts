import type { Database } from './client';
import { startEngine } from './embedded/engine';
import { putPagesFirst } from './pages-first';

/**
 * The Postgres server at the URL, or else the embedded database, whose folder's lock the caller holds. That one boots
 * on a thread of its own, and `meanwhile` can use the wait to load code.
 */
export async function openDatabase(
  { databasePath }: { databasePath: string },
  url?: string,
  meanwhile?: () => unknown,
): Promise<Database> {
  if (url) return (await import('./server')).openServerDatabase(url);
  const engine = await startEngine(databasePath);
  meanwhile?.();
  const database = await (await import('./embedded/connect')).connectEngine(engine);
  putPagesFirst(database.db);
  return database;
}
