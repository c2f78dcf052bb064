import path from 'node:path/posix';
import type { AdapterContext, Repository } from './format';

/** Claude Code's own worktrees, and the folder that people commonly use for theirs. */
export const WORKTREE = /\/(?:\.claude\/worktrees|\.worktrees)\/[^/]+/;

export const withSlashes = (file: string): string => file.replaceAll('\\', '/');

/** The repository that holds a directory. When it is not on this machine, the path has to do. */
export function projectAt(context: AdapterContext, directory: string): Repository & { found: boolean } {
  const repository = context.findRepository(directory);
  if (repository) {
    return { checkout: withSlashes(repository.checkout).replace(WORKTREE, ''), name: repository.name, found: true };
  }
  const [outside = ''] = withSlashes(directory).split(WORKTREE);
  return { checkout: outside, name: path.basename(outside) || outside, found: false };
}
