import { existsSync, readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';

/** The Postgres major version inside the pinned PGlite. It cannot open another version's files. */
const POSTGRES_MAJOR = '19';

export async function sync(file: string): Promise<void> {
  const handle = await fs.open(file, 'r');
  // Windows cannot sync a folder or a file opened for reading.
  await (process.platform === 'win32' ? Promise.resolve() : handle.sync()).finally(() => handle.close());
}

/**
 * Unpacks the empty database made at build time: initdb would take three seconds and 800 MB on every first start.
 * The folder appears only when whole, so a start that is killed half-way leaves nothing to repair.
 */
async function createCluster(folder: string): Promise<void> {
  const { extract } = await import('tar');
  const draft = `${folder}.new`;
  await removeFolder(draft);
  await fs.mkdir(draft, { mode: 0o700 });
  extract({
    file: packageFile('dist', 'empty-database.tgz'),
    cwd: draft,
    sync: true,
    preserveOwner: false,
    strict: true,
  });

  const files = ['.', ...(await fs.readdir(draft, { recursive: true }))];
  const syncNext = async (): Promise<void> => {
    for (let file = files.pop(); file; file = files.pop()) await sync(path.join(draft, file));
  };
  await Promise.all(Array.from({ length: 8 }, syncNext));
  await fs.rename(draft, folder);
  await sync(path.dirname(folder));
}

export const removeFolder = (folder: string): Promise<void> => fs.rm(folder, { recursive: true, force: true });

/** Beside the database: a copy that a backup reads, a restore under way, a finished one, and what that replaces. */
export const beside = (folder: string, what: 'copy' | 'restoring' | 'restored' | 'replaced'): string =>
  `${folder}.${what}`;

/** Puts a finished restore in place, and clears away what a killed backup or restore left. Safe to cut short. */
export async function settleFolders(folder: string): Promise<void> {
  if (existsSync(beside(folder, 'restored'))) {
    if (existsSync(folder)) await fs.rename(folder, beside(folder, 'replaced'));
    await fs.rename(beside(folder, 'restored'), folder);
    await sync(path.dirname(folder));
  }
  for (const left of ['copy', 'restoring', 'replaced'] as const) await removeFolder(beside(folder, left));
}

export async function prepareCluster(folder: string): Promise<void> {
  await settleFolders(folder);
  if (!existsSync(folder)) await createCluster(folder);
}

export function checkCluster(folder: string): void {
  const versionFile = path.join(folder, 'PG_VERSION');
  // Without this file PGlite would create a new database on top of the old one.
  if (!existsSync(versionFile)) {
    throw new UserError(
      `${folder} is damaged: it has no PG_VERSION. Run "harnessmeter restore" with a backup, or move it away to start anew.`,
    );
  }
  const major = readFileSync(versionFile, 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new UserError(
      `${folder} holds Postgres ${major} data, and this release embeds ${POSTGRES_MAJOR}. Open it with the release that wrote it; nothing was changed.`,
    );
  }
}
