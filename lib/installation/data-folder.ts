import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import { errorCode, UserError } from '@/lib/core/errors';

const OUR_FILES = /^(database|backups|token|machine|lock|spool|collector|harnessmeter-hook|holder\.json)(\.|$)/;

export interface DataFolder {
  path: string;
  databasePath: string;
  /** The secret that pages and reads need in local mode. */
  token: string;
  /** Tells this installation's files from those of another that shares the database. */
  machine: string;
}

/** Readers see the whole file or none, and a crash leaves no empty one. */
export function writePrivately(file: string, content: string): void {
  const draft = `${file}.${process.pid}`;
  fs.writeFileSync(draft, content, { mode: 0o600, flush: true });
  fs.renameSync(draft, file);
}

function randomKeptIn(file: string): string {
  const fresh = `${randomBytes(24).toString('hex')}\n`;
  try {
    // Exclusive, so that two first starts agree on one value.
    fs.writeFileSync(file, fresh, { mode: 0o600, flag: 'wx', flush: true });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    // Copying a folder can loosen its modes.
    fs.chmodSync(file, 0o600);
    if (fs.readFileSync(file, 'utf8').trim() === '') writePrivately(file, fresh);
  }
  return fs.readFileSync(file, 'utf8').trim();
}

export const dataFolderPath = (chosen?: string): string =>
  path.resolve(chosen || envPaths('harnessmeter', { suffix: '' }).data);

export function openDataFolder(chosen?: string): DataFolder {
  const folder = dataFolderPath(chosen);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    // A folder that holds other things is not ours to close; what we put in it is private anyway.
    if (fs.readdirSync(folder).every((name) => OUR_FILES.test(name))) fs.chmodSync(folder, 0o700);
    return {
      path: folder,
      databasePath: path.join(folder, 'database'),
      token: randomKeptIn(path.join(folder, 'token')),
      machine: randomKeptIn(path.join(folder, 'machine')),
    };
  } catch (error) {
    if (errorCode(error) === 'ENOSPC') throw new UserError(`Cannot write to ${folder}: the disk is full. Make room.`);
    throw new UserError(
      `Cannot use ${folder} as the data folder (${errorCode(error)}). Choose a folder of your own with --data-dir or HARNESSMETER_DATA_DIR.`,
    );
  }
}
