import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import type { FileStamp, Scan } from '@/lib/core/batch';
import { FORMATS, READER_VERSION } from '../clients';

const NEVER_HISTORY = ['node_modules', '.git'];

export function stampOf(file: string, stats: Stats): FileStamp {
  // The change time also moves when a file is swapped for one with an older date, or is made readable.
  return { path: file, sizeBytes: stats.size, modifiedAt: Math.floor(Math.max(stats.mtimeMs, stats.ctimeMs)) };
}

export const isCandidate = (file: string): boolean =>
  FORMATS.some((format) => format.layoutOf(file)) && !FORMATS.some((format) => format.ignores?.(file));

/** Files that mark a folder as a client's home. */
const SETTINGS_FILES = ['settings.json', 'config.toml', 'history.jsonl', 'plugins'];

/**
 * For a user's home or a client's, only the history folders inside it. The rest can be huge, and plugins can bring
 * other people's transcripts.
 */
export function historyRoots(given: string): string[] {
  const folders = FORMATS.flatMap(({ historyFolders }) => historyFolders);
  const present = (names: string[]): string[] =>
    [...new Set(names)].map((name) => path.join(given, name)).filter((folder) => existsSync(folder));
  const inClientHome = present(SETTINGS_FILES).length > 0 ? present(folders.map((name) => path.basename(name))) : [];
  const [roots = [given]] = [present(folders), inClientHome].filter((found) => found.length > 0);
  return roots.map((root) => realpathSync(root));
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
