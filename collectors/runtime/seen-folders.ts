import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { SeenFolder } from '@/lib/core/batch';
import type { Repository } from '../format';
import { CLIENT_FILES } from '../harness/clients';
import { WORKTREE, withSlashes } from '../projects';
import { findRepository, isLocal } from '../repositories';

const MARKS = Object.values(CLIENT_FILES).flatMap(({ folder, instructions }) => [folder, ...instructions]);

/** Outside git, a folder is a project if it has a harness. A home's is the person's own. */
export function isProject(folder: string): boolean {
  const holds = (name: string): boolean => existsSync(path.join(folder, name));
  return isLocal(folder) && folder !== homedir() && folder !== path.dirname(folder) && MARKS.some(holds);
}

/** Notes the projects on this machine that adapters ask about, so that their harnesses can be scanned. */
export class SeenFolders {
  readonly #asked = new Set<string>();

  readonly findRepository = (directory: string): Repository | null => {
    this.#asked.add(directory);
    return findRepository(directory);
  };

  /** Those since the last call. */
  take(person: string | null): SeenFolder[] {
    const folders = [...this.#asked].flatMap((directory) => {
      const [outside = ''] = withSlashes(directory).split(WORKTREE);
      // A repository around a folder that is gone says nothing about where the session ran.
      if (!isLocal(outside) || !existsSync(outside)) return [];
      return findRepository(outside)?.checkout ?? (isProject(path.resolve(outside)) ? outside : []);
    });
    this.#asked.clear();
    return [...new Set(folders.map((folder) => path.resolve(folder)))].map((folder) => ({ path: folder, person }));
  }
}
