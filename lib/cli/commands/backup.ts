import { createReadStream, existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { atOneMoment } from '@/db/client';
import { migrate, refuseNewer, storedSchema } from '@/db/migrate';
import { openDatabase } from '@/db/open';
import { readHeader } from '@/lib/backups/format';
import { holdsData } from '@/lib/backups/load';
import { restoreBackup } from '@/lib/backups/restore';
import { writeBackup, writeWhole } from '@/lib/backups/write';
import { errorCode, UserError } from '@/lib/core/errors';
import { formatBytes } from '@/lib/core/format';
import { type DataFolder, openDataFolder } from '@/lib/installation/data-folder';
import { lockOrFindServer, type RunningServer } from '@/lib/installation/lock';
import type { StorageOptions } from '../backend';
import { say } from '../output';
import { apiOf } from '../remote';

/** An earlier backup may be written over, but nothing else. */
async function checkTarget(file: string): Promise<void> {
  await fs.access(path.dirname(file), fs.constants.W_OK).catch((error) => {
    throw new UserError(`Cannot write into ${path.dirname(file)} (${errorCode(error)}). Choose a folder of your own.`);
  });
  if (!existsSync(file)) return;
  const found = await fs.stat(file);
  if (found.isFile() && (found.size === 0 || (await readHeader(file).catch(() => false)))) return;
  throw new UserError(`${file} exists, and is not a backup. Give the name of a new file.`);
}

/** It does not migrate, so a newer release can back up what an older one wrote before it upgrades that. */
async function backUpHere(file: string, folder: DataFolder, url?: string): Promise<void> {
  const { db, close } = await openDatabase(folder, url);
  try {
    const schema = await storedSchema(db);
    refuseNewer(schema);
    if (schema === 0) await migrate(db);
    if (!(await holdsData(db))) say('The database is empty. If it should not be, check --data-dir and --database-url.');
    await atOneMoment(db, (tx) => writeBackup(tx, folder.machine, file));
  } finally {
    await close();
  }
}

/** The server takes no path, so it writes into the data folder. */
async function backUpThrough(server: RunningServer, file: string, folder: DataFolder): Promise<void> {
  const made = await apiOf(server, folder.token)<{ file: string }>('POST', 'backups');
  await writeWhole(file, (draft) => pipeline(createReadStream(made.file), draft));
  await fs.rm(made.file);
}

export async function runBackup(given: string, { dataDir, databaseUrl }: StorageOptions): Promise<void> {
  const file = path.resolve(given);
  await checkTarget(file);
  const folder = openDataFolder(dataDir);
  const found = databaseUrl ? undefined : await lockOrFindServer(folder, 'backup', say);
  if (found && 'server' in found) await backUpThrough(found.server, file, folder);
  else await backUpHere(file, folder, databaseUrl).finally(found?.lock.release);
  say(
    `Saved ${formatBytes((await fs.stat(file)).size)} to ${file}. It holds passwords' hashes and keys: keep it private.`,
  );
}

export async function runRestore(given: string, options: StorageOptions & { replace?: boolean }): Promise<void> {
  const { dataDir, databaseUrl, replace = false } = options;
  const folder = openDataFolder(dataDir);
  const found = await lockOrFindServer(folder, 'restore', say);
  if ('server' in found) {
    throw new UserError(
      `The server at ${found.server.url} (process ${found.pid}) is using ${folder.path}. Stop it first.`,
    );
  }
  const restore = { file: path.resolve(given), folder, databaseUrl, replace };
  const { header, replaced, leftOut } = await restoreBackup(restore).finally(found.lock.release);
  if (leftOut.length > 0) say(`Left out these tables, which are not Harnessmeter's: ${leftOut.join(', ')}.`);
  if (replaced) say(`What the database held before is in ${replaced}.`);
  say(`Restored the backup of ${header.createdAt}. Erasures, revoked keys and removed accounts since then are undone.`);
  say('Collectors notice this by themselves, and send their session files again.');
}
