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

const inside = (folder: string, name: string): string =>
  (folder.endsWith(path.sep) ? folder : folder + path.sep) + name;

/**
 * Lists the files that may be some client's, at any depth. What cannot be examined is listed too, so that reading it
 * records the reason. A file named as a root is a candidate whatever it is called.
 */
export function scanRoots(roots: string[]): Scan {
  const files = new Map<string, FileStamp>();
  const visited = new Set<string>();
  const listUnexamined = (file: string): unknown => files.set(file, { path: file, sizeBytes: 0, modifiedAt: 0 });

  /** `known` is the real path of a plain folder, which is costly to ask for. */
  function visit(target: string, wanted: boolean, known?: string): void {
    let entries: Dirent[];
    let identity: string | false;
    try {
      const stats = known ? undefined : statSync(target);
      if (stats?.isFile() && wanted) files.set(target, stampOf(target, stats));
      // Links are followed, so a folder can be reached again.
      identity = known ?? (stats?.isDirectory() === true && realpathSync.native(target));
      if (!identity || visited.has(identity)) return;
      visited.add(identity);
      wanted = true;
      entries = readdirSync(target, { withFileTypes: true });
    } catch {
      if (wanted) listUnexamined(target);
      return;
    }
    for (const entry of entries) {
      if (NEVER_HISTORY.includes(entry.name)) continue;
      const child = inside(target, entry.name);
      if (entry.isDirectory()) visit(child, true, inside(identity, entry.name));
      else {
        const candidate = isCandidate(child);
        if (candidate || !entry.isFile()) visit(child, candidate);
      }
    }
  }

  for (const root of roots) if (existsSync(root)) visit(root, true);
  return { readerVersion: READER_VERSION, roots, files: [...files.values()] };
}
