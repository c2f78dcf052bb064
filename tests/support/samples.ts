import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { packageFile } from '@/lib/core/package-files';
import { scratchFolder } from './scratch';

const SHARED = packageFile('..', 'shared', 'samples');

export const fixture = (...segments: string[]) => packageFile('tests', 'fixtures', 'claude-code', ...segments);

/** Folders of recorded Claude Code files: the full public sets where they lie beside the project, else the fixtures. */
export function recordedHistories() {
  if (!fs.existsSync(SHARED)) return [fixture()];
  const folder = scratchFolder();
  for (const name of ['claude-code', 'public-transcripts']) {
    execFileSync('tar', ['-xf', path.join(SHARED, `${name}.tar.xz`), '-C', folder]);
  }
  const entries = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return entries.filter((entry) => path.basename(entry) === 'projects').map((entry) => path.join(folder, entry));
}
