import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import type { FileStamp, Scan } from '@/lib/core/batch';
import { FORMATS, READER_VERSION } from '../clients';

const NEVER_HISTORY = ['node_modules', '.git'];

export function stampOf(file: string, stats: Stats): FileStamp {
  // The change time also moves when a file is swapped for one with an older date, or is made readable.
  return { path: file, sizeBytes: stats.size, modifiedAt: Math.floor(Math.max(stats.mtimeMs, stats.ctimeMs)) };
}

export const isCandidate = (file: string): boolean => FORMATS.some((format) => format.layoutOf(file));

/** For a user's home, the clients' history folders inside it. Walking all of a home would take minutes. */
export function historyRoots(given: string): string[] {
  const inside = FORMATS.flatMap(({ historyFolders }) => historyFolders.map((folder) => path.join(given, folder)));
  const present = inside.filter((folder) => existsSync(folder));
  return (present.length > 0 ? present : [given]).map((root) => realpathSync(root));
}

/**
 * Lists the files that may be some client's, at any depth. What cannot be examined is listed too, so that reading it
 * records the reason. A file named as a root is a candidate whatever it is called.
 */
export function scanRoots(roots: string[]): Scan {
  const files = new Map<string, FileStamp>();
  const visited = new Set<string>();
  const listUnexamined = (file: string): unknown => files.set(file, { path: file, sizeBytes: 0, modifiedAt: 0 });

  function visit(target: string, wanted: boolean): void {
    let entries: Dirent[];
    try {
      const stats = statSync(target);
      if (stats.isFile() && wanted) files.set(target, stampOf(target, stats));
      // Links are followed, so a folder can be reached again.
      const identity = stats.isDirectory() && realpathSync.native(target);
      if (!identity || visited.has(identity)) return;
      visited.add(identity);
      wanted = true;
      entries = readdirSync(target, { withFileTypes: true });
    } catch {
      if (wanted) listUnexamined(target);
      return;
    }
    for (const entry of entries) {
      const child = target.endsWith(path.sep) ? target + entry.name : target + path.sep + entry.name;
      const candidate = isCandidate(child);
      if ((candidate || !entry.isFile()) && !NEVER_HISTORY.includes(entry.name)) visit(child, candidate);
    }
  }

  for (const root of roots) if (existsSync(root)) visit(root, true);
  return { readerVersion: READER_VERSION, roots, files: [...files.values()] };
}
