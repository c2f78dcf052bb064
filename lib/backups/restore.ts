import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { eq, sql } from 'drizzle-orm';
import { type Database, type Db, DRIVER_OPTIONS, rowsOf } from '@/db/client';
import { beside, removeFolder, settleFolders } from '@/db/embedded/cluster';
import { lockSchema } from '@/db/migrate';
import { openDatabase } from '@/db/open';
import { machines } from '@/db/schema';
import { describeError, isUserError, UserError } from '@/lib/core/errors';
import { type DataFolder, writePrivately } from '@/lib/installation/data-folder';
import type { Header } from './format';
import { backupsIn, keepBackup, rotate } from './kept';
import { checkBackup, holdsData, loadBackup } from './load';

export interface Restore {
  file: string;
  /** The caller holds its lock. */
  folder: DataFolder;
  databaseUrl?: string;
  replace: boolean;
}

export interface Restored {
  header: Header;
  /** Where what the database held before is kept. */
  replaced?: string;
  leftOut: string[];
  /** Whether the restored data knows this data folder's files under the folder's own name. */
  knowsFolder: boolean;
}

const TO_REPLACE = 'Restore into an empty one, or add --replace to put the backup in its place.';

class Occupied extends UserError {}

async function using<Result>(opening: Promise<Database>, work: (tx: Db) => Promise<Result>): Promise<Result> {
  const database = await opening;
  return database.db.transaction(work).finally(database.close);
}

/** What is about to be replaced is first backed up. Returns where to. */
async function makeWay(tx: Db, { folder, replace }: Restore): Promise<string | undefined> {
  if (!(await holdsData(tx))) return undefined;
  if (!replace) throw new Occupied(`The database already holds data, and nothing was changed. ${TO_REPLACE}`);
  return backupsIn(folder, await keepBackup(tx, folder, 'before-restore'));
}

async function load(tx: Db, { file, folder }: Restore, header: Header): Promise<Restored> {
  const leftOut = await loadBackup(tx, file, header);
  return { header, leftOut, knowsFolder: (await tx.$count(machines, eq(machines.machine, folder.machine))) > 0 };
}

/** A running server would go on with what it remembers of the old data. */
async function refuseIfServed(tx: Db): Promise<void> {
  const others = await rowsOf(
    tx,
    sql`select from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()
        and application_name = ${DRIVER_OPTIONS.connection.application_name}`,
  );
  if (others.length > 0) throw new UserError('A Harnessmeter server or command is using this database. Stop it first.');
}

function restoreOnServer(restore: Restore, header: Header): Promise<Restored> {
  return using(openDatabase(restore.folder, restore.databaseUrl), async (tx) => {
    await lockSchema(tx);
    await refuseIfServed(tx);
    const replaced = await makeWay(tx, restore);
    return { ...(await load(tx, restore, header)), replaced };
  });
}

/** Into a new folder, because the old one may be too damaged to open. */
async function restoreEmbedded(restore: Restore, header: Header): Promise<Restored> {
  const { folder, replace } = restore;
  const { databasePath } = folder;
  await settleFolders(databasePath);
  let [replaced, isDamaged] = [undefined as string | undefined, false];
  try {
    if (existsSync(databasePath)) replaced = await using(openDatabase(folder), (tx) => makeWay(tx, restore));
  } catch (error) {
    if (error instanceof Occupied) throw error;
    if (!replace) throw new UserError(`${databasePath} cannot be read (${describeError(error)}). ${TO_REPLACE}`);
    [replaced, isDamaged] = [`${databasePath}.damaged-${Date.now()}`, true];
  }

  const draft = beside(databasePath, 'restoring');
  try {
    const restored = await using(openDatabase({ databasePath: draft }), (tx) => load(tx, restore, header));
    if (isDamaged && replaced) await fs.rename(databasePath, replaced);
    await fs.rename(draft, beside(databasePath, 'restored'));
    await settleFolders(databasePath);
    return { ...restored, replaced };
  } finally {
    await removeFolder(draft);
  }
}

/** All or nothing. */
export async function restoreBackup(restore: Restore): Promise<Restored> {
  const { file, folder, databaseUrl } = restore;
  const header = await checkBackup(file);
  const restored = await (databaseUrl ? restoreOnServer : restoreEmbedded)(restore, header).catch((error) => {
    if (isUserError(error)) throw error;
    throw new UserError(`${file} could not be restored (${describeError(error)}). Nothing was changed.`);
  });
  // Checkpoints and inventories are kept by machine. The folder carries on as the one that made the backup, so that
  // the same files are not listed twice, unless it has an embedded database that still knows it by its own name.
  if (!restored.knowsFolder && !(databaseUrl && existsSync(folder.databasePath))) {
    writePrivately(path.join(folder.path, 'machine'), `${header.machine}\n`);
  }
  await rotate(folder);
  return restored;
}
