// Read from git's files. Running git would let a repository's own configuration run programs.

import path from 'node:path';
import { DAY_MS } from '@/lib/core/durations';
import type { Inventory } from '@/lib/core/harness/inventory';
import { name, time } from '../fields';
import { FILE_NAMES } from './declarations/schema';
import { readObject } from './git-objects';
import { Tree } from './tree';

const COMMIT = /^[0-9a-f]{40,64}$/;

export type CheckedOut = Pick<Inventory, 'commit' | 'branch' | 'defaultBranch' | 'committedAt' | 'uncommitted'>;
export const OUTSIDE_GIT: CheckedOut = { commit: null, branch: null, defaultBranch: null };

/** When the commit was made, and whether harnessmeter.yaml has been changed since. Nothing if it cannot be read. */
function againstCommit(objects: string, commit: string, written: (file: string) => string): Partial<CheckedOut> {
  const header = readObject(objects, commit)?.toString() ?? '';
  const committedAt = time(Number(header.match(/^committer .* (\d+) [+-]\d{4}$/m)?.[1]) * 1000);
  const root = readObject(objects, header.match(/^tree (\w+)/)?.[1] ?? '');
  if (committedAt === null || !root) return {};
  const isChanged = (file: string): boolean => {
    const entry = root.indexOf(` ${file}\0`);
    const start = entry + file.length + 2;
    const blob = entry === -1 ? undefined : readObject(objects, root.toString('hex', start, start + commit.length / 2));
    return new TextDecoder().decode(blob).replace(/\r\n?/g, '\n').trim() !== written(file);
  };
  // A commit from the future would decide for ever.
  return {
    committedAt: committedAt > Date.now() + DAY_MS ? null : committedAt,
    uncommitted: FILE_NAMES.some(isChanged),
  };
}

export function checkedOut(checkout: string, watched: Set<string>): CheckedOut {
  const tree = new Tree(() => {});
  const read = (...steps: string[]): string => tree.read(path.resolve(...steps))?.text.trim() ?? '';
  const pointed = (folder: string, written = ''): string =>
    path.resolve(folder, /^[\\/]{2}/.test(written) ? '' : written);
  const own = pointed(checkout, read(checkout, '.git').match(/^gitdir: (.+)/)?.[1] ?? '.git');
  const shared = pointed(own, read(own, 'commondir'));
  const packed = read(shared, 'packed-refs').split('\n');
  const commitOf = (branch: string): string | null => {
    const ref = `refs/heads/${branch}`;
    const commit = read(shared, ref) || packed.find((line) => line.endsWith(` ${ref}`))?.split(' ')[0] || '';
    return COMMIT.test(commit) ? commit : null;
  };

  watched.add(path.join(own, 'HEAD'));
  const head = read(own, 'HEAD');
  const branch = head.match(/^ref: refs\/heads\/((?!.*\.\.).+)/)?.[1];
  if (!branch && !COMMIT.test(head)) return OUTSIDE_GIT;
  if (branch) watched.add(path.join(shared, 'refs', 'heads', branch));
  const commit = branch ? commitOf(branch) : head;
  const made = commit && againstCommit(path.join(shared, 'objects'), commit, (file) => read(checkout, file));
  const known = { commit, branch: name(branch), ...made };
  const usual =
    read(shared, 'refs/remotes/origin/HEAD').match(/^ref: refs\/remotes\/origin\/((?!.*\.\.).+)/)?.[1] ??
    ['main', 'master', 'trunk', 'develop'].find((each) => each === branch || commitOf(each));
  if (!usual) return { ...known, defaultBranch: null };
  return { ...known, defaultBranch: branch ? branch === usual : commit === commitOf(usual) };
}
