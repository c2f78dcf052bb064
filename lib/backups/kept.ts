// The backups that an installation keeps by itself, in its data folder.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Db } from '@/db/client';
import { newestSchema, storedSchema } from '@/db/migrate';
import type { BackupReason, KeptBackup } from '@/lib/core/answers';
import { DAY_MS, HOUR_MS } from '@/lib/core/durations';
import { describeError, UserError } from '@/lib/core/errors';
import type { DataFolder } from '@/lib/installation/data-folder';
import { DRAFT, writeBackup } from './write';

export type Keeper = Pick<DataFolder, 'path' | 'machine'>;

const KEPT: Record<BackupReason, number> = {
  daily: 3,
  'before-migration': 2,
  'before-restore': 2,
  'after-erasure': 1,
  requested: 2,
};
const NAME = new RegExp(
  `^(\\d{4}-\\d\\d-\\d\\dT\\d\\d)(\\d\\d)(\\d\\d\\.\\d{3}Z)-(${Object.keys(KEPT).join('|')})\\.ndjson\\.gz$`,
);

export const backupsIn = (keeper: Keeper, name = ''): string => path.join(keeper.path, 'backups', name);

const namesIn = async (keeper: Keeper): Promise<string[]> =>
  existsSync(backupsIn(keeper)) ? fs.readdir(backupsIn(keeper)) : [];

/** Newest first. Files that a person put there are left alone. */
export async function listKept(keeper: Keeper): Promise<KeptBackup[]> {
  const found = (await namesIn(keeper)).sort().flatMap((name) => {
    const [, hour, minute, second, reason] = name.match(NAME) ?? [];
    return reason ? [{ name, reason: reason as BackupReason, at: `${hour}:${minute}:${second}` }] : [];
  });
  return Promise.all(
    found.reverse().map(async (kept) => ({ ...kept, sizeBytes: (await fs.stat(backupsIn(keeper, kept.name))).size })),
  );
}

/** Returns its name. */
export async function keepBackup(tx: Db, keeper: Keeper, reason: BackupReason, signal?: AbortSignal): Promise<string> {
  const name = `${new Date().toISOString().replaceAll(':', '')}-${reason}.ndjson.gz`;
  await fs.mkdir(backupsIn(keeper), { recursive: true, mode: 0o700 });
  await writeBackup(tx, keeper.machine, backupsIn(keeper, name), signal);
  return name;
}

const distanceFrom = (now: number, { at }: KeptBackup): number => Math.abs(now - Date.parse(at));

/** Removes all but the newest few of each kind, or all but the one named, and what a killed backup left. */
export async function rotate(keeper: Keeper, only?: string): Promise<void> {
  // Not by date, or those that a wrong clock put in the future would crowd out every later one.
  const now = Date.now();
  const kept = (await listKept(keeper)).sort((a, b) => distanceFrom(now, a) - distanceFrom(now, b));
  const surplus = kept.filter(({ name, reason }, index) =>
    only === undefined
      ? kept.slice(0, index).filter((newer) => newer.reason === reason).length >= KEPT[reason]
      : name !== only,
  );
  const drafts = (await namesIn(keeper)).filter((name) => name.endsWith(DRAFT));
  for (const name of [...surplus.map(({ name }) => name), ...drafts]) {
    await fs.rm(backupsIn(keeper, name), { force: true });
  }
}

/** The first one waits until the installation is an hour old, so that it follows the first import. */
export async function dailyIsDue(keeper: Keeper, now: number): Promise<boolean> {
  const daily = (await listKept(keeper)).filter(({ reason }) => reason === 'daily');
  if (daily.length > 0) return daily.every((kept) => distanceFrom(now, kept) >= DAY_MS);
  return Math.abs(now - (await fs.stat(path.join(keeper.path, 'machine'))).mtimeMs) >= HOUR_MS;
}

/** For the embedded database, before anything else uses it. The release that wrote the data can restore this. */
export async function keepBeforeMigration(db: Db, keeper: Keeper): Promise<void> {
  const schema = await storedSchema(db);
  if (schema === 0 || schema >= newestSchema()) return;
  await db
    .transaction((tx) => keepBackup(tx, keeper, 'before-migration'))
    .catch((error) => {
      throw new UserError(
        `The database needs upgrading, but cannot first be backed up to ${backupsIn(keeper)} (${describeError(error)}). Free some disk space; nothing was changed.`,
      );
    });
  await rotate(keeper);
}
