import { existsSync, realpathSync, statSync } from 'node:fs';
import watcher from '@parcel/watcher';
import type { FactSink } from '@/lib/core/batch';
import { pause } from '@/lib/core/waiting';
import { type ImportOptions, type ImportResult, importFiles } from './import-files';
import { isCandidate } from './scan';

const TICK_MS = 1000;
/** Catches what a watcher misses: linked folders, network drives, a queue that overflowed. */
const RESCAN_MS = 60_000;
/** How often to look when the system refuses a watch, or after a failure. */
const POLL_MS = 5000;
/** With more files both come less often, so that looking takes the same small share of a core. */
const USUAL_FILES = 4000;
const MOST_STRETCH = 10;
const MOST_SINGLE_PATHS = 200;

export interface FollowOptions extends ImportOptions {
  signal: AbortSignal;
  onImported(result: ImportResult): Promise<void>;
  onError(error: unknown): void;
}

interface Watch {
  /** Of the folder being watched; a replaced folder needs a new watch. Null asks for one anyway. */
  inode: number | null;
  root: string;
  subscription: watcher.AsyncSubscription | undefined;
}

const isFolder = (file: string): boolean =>
  existsSync(file) && statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;

/** Imports the folders, then whatever changes in them, until aborted. A folder need not exist yet. */
export async function follow(folders: string[], sink: FactSink, options: FollowOptions): Promise<void> {
  const watches = new Map<string, Watch>();
  const changed = new Set<string>();
  let rescanAt = 0;

  const onEvents: watcher.SubscribeCallback = (error, events) => {
    if (error) rescanAt = 0;
    for (const { path, type } of events ?? []) {
      changed.add(path);
      // On Linux the watcher misses the inner folders of a path made in one go, as `SESSION/subagents` is.
      if (type === 'create' && isFolder(path)) {
        for (const watch of watches.values()) watch.inode = null;
      }
    }
  };

  async function keepWatching(folder: string): Promise<void> {
    const inode = existsSync(folder) ? statSync(folder).ino : undefined;
    if (inode === undefined || inode === watches.get(folder)?.inode) return;
    await watches.get(folder)?.subscription?.unsubscribe().catch(options.onError);
    const root = realpathSync(folder);
    const subscription = await watcher.subscribe(root, onEvents).catch(() => undefined);
    watches.set(folder, { inode, root, subscription });
    rescanAt = 0;
  }

  async function rescan(): Promise<ImportResult> {
    const roots = [...watches.values()].map(({ root }) => root);
    // An event that arrives meanwhile can bring the next one forward.
    rescanAt = Number.POSITIVE_INFINITY;
    const result = await importFiles(roots, sink, options);
    const stretch = Math.min(
      MOST_STRETCH,
      Math.max(1, (result.upToDate.length + result.checkpoints.length) / USUAL_FILES),
    );
    const allWatched = [...watches.values()].every(({ subscription }) => subscription);
    rescanAt = Math.min(rescanAt, performance.now() + stretch * (allWatched ? RESCAN_MS : POLL_MS));
    return result;
  }

  function importWhatIsDue(): Promise<ImportResult> | undefined {
    const paths = [...changed].filter((file) => isCandidate(file) || !existsSync(file));
    changed.clear();
    if (watches.size > 0 && (performance.now() >= rescanAt || paths.length > MOST_SINGLE_PATHS)) return rescan();
    return paths.length > 0 ? importFiles(paths, sink, options) : undefined;
  }

  while (!options.signal.aborted) {
    try {
      for (const folder of folders) await keepWatching(folder);
      const result = await importWhatIsDue();
      if (result) await options.onImported(result);
    } catch (error) {
      if (!options.signal.aborted) options.onError(error);
      rescanAt = performance.now() + POLL_MS;
    }
    await pause(TICK_MS, options.signal);
  }
  await Promise.allSettled([...watches.values()].map(({ subscription }) => subscription?.unsubscribe()));
}
