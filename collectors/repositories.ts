import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { memoised } from '@/lib/core/memoised';
import type { Repository } from './format';

/** A linked worktree's `.git` is a file that points into `MAIN/.git/worktrees/`, or into a bare repository. */
function mainCheckoutOf(checkout: string): string {
  const marker = path.join(checkout, '.git');
  const pointer = statSync(marker).isFile() ? readFileSync(marker, 'utf8').match(/^gitdir: (.+)/)?.[1] : undefined;
  const [, shared] = path.resolve(checkout, pointer?.trim() ?? '').match(/^(.+)[\\/]worktrees[\\/][^\\/]+$/) ?? [];
  if (!pointer || !shared) return checkout;
  return path.basename(shared).startsWith('.') ? path.dirname(shared) : shared;
}

function repositoryAt(checkout: string): Repository {
  const main = mainCheckoutOf(checkout);
  return { checkout, main, name: main === checkout ? path.basename(main) : path.basename(main, '.git') };
}

function search(directory: string): Repository | null {
  // A home that is itself a repository, for dotfiles, is not the project of everything inside it.
  for (let folder = directory; folder !== homedir() && folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, '.git'))) return repositoryAt(folder);
  }
  return null;
}

/** Linux opens no longer one, and climbing a path costs the square of its length. */
const MOST_PATH_CHARS = 4096;

/** A transcript must not be able to make Windows contact a network share. */
export const isLocal = (directory: string): boolean =>
  directory.length <= MOST_PATH_CHARS && path.isAbsolute(directory) && !/^[\\/]{2}/.test(directory);

export const findRepository = memoised((directory: string): Repository | null => {
  try {
    return isLocal(directory) ? search(directory) : null;
  } catch {
    return null;
  }
});
