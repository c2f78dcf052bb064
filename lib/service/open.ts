import type { Database } from '@/db/client';
import { startEngine } from '@/db/embedded/engine';
import type { DataFolder } from '@/lib/installation/data-folder';
import type { Activity, Service } from './service';

export interface OpenService {
  service: Service;
  database: Database;
}

async function openDatabase(folder: DataFolder, url: string | undefined): Promise<Database> {
  if (url) return (await import('@/db/server')).openServerDatabase(url);
  // The engine starts first, so that it boots on its own thread while this one loads the driver.
  const engine = await startEngine(folder.databasePath);
  void import('./service');
  return (await import('@/db/embedded/connect')).connectEngine(engine);
}

/** Without a URL it opens the embedded database, and the caller must hold the folder's lock. */
export async function openService(folder: DataFolder, url?: string, activity?: () => Activity): Promise<OpenService> {
  const database = await openDatabase(folder, url);
  try {
    const { startService } = await import('./service');
    return { database, service: await startService(database, folder.machine, activity) };
  } catch (error) {
    await database.close();
    throw error;
  }
}
