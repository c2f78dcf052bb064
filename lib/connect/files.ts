// A settings file on disk. Its backup lies beside it, so that `disconnect` needs nothing from the data folder.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { errorCode } from '@/lib/core/errors';
import { writePrivately } from '@/lib/installation/data-folder';
import { Unusable } from './document';

const recordSchema = z.object({
  /** A hash of the file as `connect` left it. */
  written: z.string(),
  existed: z.boolean(),
  telemetry: z
    .object({ serverUrl: z.url(), settings: z.array(z.object({ path: z.array(z.string()), value: z.json() })) })
    .nullable(),
});

/** `original` is the file without our changes, or null if there was none. */
export interface Backup {
  original: string | null;
  written: string;
  telemetry: { serverUrl: string; settings: { path: string[]; value: unknown }[] } | null;
}

export const backupOf = (file: string): string =>
  path.join(path.dirname(file), 'harnessmeter-backup', path.basename(file));
const recordOf = (file: string): string => `${backupOf(file)}.changes`;

export function readText(file: string): string | null {
  try {
    const bytes = fs.readFileSync(file);
    if (isUtf8(bytes)) return bytes.toString();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
  throw new Unusable('it is not UTF-8 text');
}

/** Where a link leads, even if nothing is there yet. */
function targetOf(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return targetOf(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** Renaming over a file would get round its being read-only. */
export function assertWritable(file: string): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && !(stats.mode & 0o200)) throw new Unusable('it is read-only');
  if (stats) fs.accessSync(file, fs.constants.W_OK);
}

/** In one step, since a running client may read it at any moment. Links, mode and owner stay. Null removes it. */
export function replaceText(file: string, text: string | null): void {
  const target = targetOf(file);
  if (text === null) {
    fs.rmSync(target, { force: true });
    return;
  }
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  const draft = `${target}.harnessmeter-${process.pid}`;
  try {
    fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
    if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
    if (stats) fs.chmodSync(draft, stats.mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Without a whole backup, hooks and the status line can still be found by their commands. */
export function readBackup(file: string): Backup | undefined {
  try {
    const { existed, ...record } = recordSchema.parse(JSON.parse(fs.readFileSync(recordOf(file), 'utf8')));
    return { ...record, original: existed ? fs.readFileSync(backupOf(file), 'utf8') : null };
  } catch {
    return undefined;
  }
}

export function saveBackup(file: string, { original, ...record }: Backup): void {
  fs.mkdirSync(path.dirname(backupOf(file)), { recursive: true, mode: 0o700 });
  if (original !== null) writePrivately(backupOf(file), original);
  writePrivately(recordOf(file), JSON.stringify({ ...record, existed: original !== null }));
}

/** The copy itself goes only when the file is the same again. */
export function forgetBackup(file: string, restored: boolean): void {
  const folder = path.dirname(backupOf(file));
  fs.rmSync(recordOf(file), { force: true });
  if (restored) fs.rmSync(backupOf(file), { force: true });
  if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}
