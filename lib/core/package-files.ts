import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

function rootAbove(folder: string): string {
  const found = existsSync(path.join(folder, 'package.json')) || folder === path.dirname(folder);
  return found ? folder : rootAbove(path.dirname(folder));
}

const root = rootAbove(path.dirname(fileURLToPath(import.meta.url)));

/** A file of this package, whether the caller runs from a bundle in `dist` or from source in a test. */
export function packageFile(...segments: string[]): string {
  return path.join(root, ...segments);
}
