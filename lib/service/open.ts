import type { Database } from '@/db/client';
import { openDatabase } from '@/db/open';
import type { Mode } from '@/lib/core/access';
import { describeError, errorCode, UserError } from '@/lib/core/errors';
import type { DataFolder } from '@/lib/installation/data-folder';
import type { Activity, Service } from './service';

const NO_PRIVILEGE = '42501';

export interface OpenService {
  service: Service;
  database: Database;
}

/** Without a URL it opens the embedded database, and the caller must hold the folder's lock. */
export async function openService(
  folder: DataFolder,
  url?: string,
  activity?: () => Activity,
  mode?: Mode,
): Promise<OpenService> {
  const database = await openDatabase(folder, url, () => import('./service'));
  try {
    const { startService } = await import('./service');
    if (!url) await (await import('@/lib/backups/kept')).keepBeforeMigration(database.db, folder);
    return { database, service: await startService(database, folder, activity, mode) };
  } catch (error) {
    await database.close();
    if (errorCode(error) !== NO_PRIVILEGE) throw error;
    throw new UserError(
      `Postgres refused (${describeError(error)}). Let the role create a schema, or make it the owner of one named harnessmeter.`,
    );
  }
}
