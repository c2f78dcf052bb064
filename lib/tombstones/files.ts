// A checkpoint names its session, in its path or its state. An erased session's files get none, and are not read again.
import type { Db } from '@/db/client';
import type { Checkpoint } from '@/lib/core/batch';
import type { Erased } from './erased';
import { Mentions } from './mentions';
import { buriedAmong, bury, markOf } from './tombstones';

type File = Pick<Checkpoint, 'path' | 'state' | 'client'>;

const partsOf = (file: File): string[] => file.path.split(/[\\/]/).map((part) => part.replace(/\.jsonl?$/, ''));

/** A name in the path proves little, since others' history can lie in their home. So it decides only where none was found. */
export function isTheirs(file: File, erased: Erased, sessions: Mentions): boolean {
  return sessions.foundIn([file.path, file.state]) || (!file.client && partsOf(file).some((part) => erased.bars(part)));
}

export async function withoutErasedFiles(
  tx: Db,
  machine: string,
  files: Checkpoint[],
  erased: Erased,
  barred: string[],
): Promise<Checkpoint[]> {
  if (erased.isEmpty || files.length === 0) return files;
  // A file that yields no facts can still lie in a session's folder.
  const parts = new Map(files.flatMap(partsOf).map((part) => [markOf('session', part), part]));
  const named = [...(await buriedAmong(tx, [...parts.keys()])).keys()].flatMap((mark) => parts.get(mark) ?? []);
  const sessions = new Mentions([], [...barred, ...named]);
  const theirs = new Set(files.filter((file) => isTheirs(file, erased, sessions)));
  await bury(
    tx,
    [...theirs].map((file) => markOf('file', machine, file.path)),
    'erased',
  );
  return files.filter((file) => !theirs.has(file));
}

export async function erasedAmong(db: Db, machine: string, paths: string[]): Promise<string[]> {
  const marks = new Map(paths.map((file) => [markOf('file', machine, file), file]));
  return [...(await buriedAmong(db, [...marks.keys()])).keys()].flatMap((mark) => marks.get(mark) ?? []);
}
