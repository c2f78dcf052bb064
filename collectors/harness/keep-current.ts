// Scans the folders that sessions ran in, and people's own, whenever they may have changed.
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { HarnessSink, KnownFolder } from '@/lib/core/batch';
import { MINUTE_MS } from '@/lib/core/durations';
import { describeError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';
import { deadline } from '@/lib/core/waiting';
import type { HarnessClient } from './clients';
import type { Scanned } from './scan';
import { stampOf, statOf } from './stamp';
import type { ScanJob } from './worker';

/** A stamp misses a harness that is new in some subfolder, so a project in use is also walked this often. */
const IN_USE_MS = 30 * MINUTE_MS;
const IDLE_MS = 24 * 60 * MINUTE_MS;
const MOST_SCAN_MS = MINUTE_MS;
/** Folders come first, and notice most changes. */
const MOST_WATCHED = 5000;

export interface KeepOptions {
  machine: string;
  person: string | null;
  /** The clients' own folders whose history is being read. */
  homes: { path: string; user: HarnessClient }[];
  withoutProjects?: boolean;
  signal?: AbortSignal;
  onFailure(message: string): void;
}

function isDue({ path: folder, seenAt, scannedAt, watched, stamp }: KnownFolder): boolean {
  // A folder that is gone, or on a disk that is not mounted, has had nothing removed.
  if (!statOf(folder)?.isDirectory()) return false;
  if (scannedAt === null || Math.abs(Date.now() - scannedAt) > (seenAt > scannedAt ? IN_USE_MS : IDLE_MS)) return true;
  return stampOf(watched ?? []) !== stamp;
}

/** Returns how many folders it scanned. When none is due, that costs one query and a `stat` per file. */
export async function scanWhatChanged(sink: HarnessSink, options: KeepOptions): Promise<number> {
  const { machine, person, homes, signal, withoutProjects } = options;
  const folders = new Map((await sink.harnessFolders()).map((folder) => [folder.path, folder]));
  for (const home of homes) {
    const known = folders.get(home.path);
    if (known?.user && known.person === person) continue;
    folders.set(home.path, { ...home, person, seenAt: Date.now(), scannedAt: null, watched: null, stamp: null });
  }

  let worker: Worker | undefined;
  async function scan(job: ScanJob): Promise<Scanned | null> {
    worker ??= new Worker(packageFile('dist', 'harness-worker.js'));
    worker.postMessage(job);
    try {
      return (await once(worker, 'message', { signal: deadline(MOST_SCAN_MS, signal) }))[0];
    } catch (error) {
      await worker.terminate();
      worker = undefined;
      signal?.throwIfAborted();
      options.onFailure(`Could not scan the harness in ${job.folder}: ${describeError(error)}`);
      return null;
    }
  }

  const due = [...folders.values()].filter(isDue);
  try {
    for (const folder of due) {
      const user = (folder.user ?? undefined) as HarnessClient | undefined;
      const scanned = await scan({ folder: folder.path, person: folder.person, machine, user, withoutProjects });
      if (scanned) await sink.storeInventory(scanned.inventory);
      const watched = (scanned?.watched ?? []).sort((a, b) => a.length - b.length).slice(0, MOST_WATCHED);
      await sink.noteScanned({ ...folder, scannedAt: Date.now(), watched, stamp: stampOf(watched) });
    }
  } finally {
    await worker?.terminate();
  }
  return due.length;
}

const HISTORY_FOLDERS: Record<string, [HarnessClient, string[]]> = {
  projects: ['claude-code', ['settings.json', 'CLAUDE.md', 'skills', 'agents', 'commands', 'rules', 'plugins']],
  sessions: ['codex', ['config.toml', 'AGENTS.md', 'skills', 'agents', 'prompts', 'hooks.json', '../.agents']],
  tmp: ['gemini', ['settings.json', 'GEMINI.md']],
};

/** The clients' own folders around some history folders, where they hold anything to scan. */
export function homesAround(roots: string[]): KeepOptions['homes'] {
  return roots.flatMap((root) => {
    const [home, name] = [path.dirname(root), path.basename(root)];
    const [user, marks] = (Object.hasOwn(HISTORY_FOLDERS, name) && HISTORY_FOLDERS[name]) || [];
    return user && marks?.some((mark) => statOf(path.join(home, mark))) ? [{ path: home, user }] : [];
  });
}
