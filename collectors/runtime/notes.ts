import { readFileSync, statSync } from 'node:fs';

const MOST_NOTE_BYTES = 2 ** 20;

export function readNote(file: string): string | null {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MOST_NOTE_BYTES ? readFileSync(file, 'utf8') : null;
  } catch {
    return null;
  }
}
