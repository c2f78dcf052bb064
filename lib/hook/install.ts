import fs from 'node:fs';
import path from 'node:path';
import { SCRIPT_NAME } from '@/lib/core/harness/own-hook';
import { packageFile } from '@/lib/core/package-files';
import { writePrivately } from '@/lib/installation/data-folder';

export const scriptIn = (dataFolder: string): string => path.join(dataFolder, SCRIPT_NAME);

/**
 * Clients run a copy in the data folder, because the package's own path ends with an upgrade or an emptied npx cache.
 * Whatever drains the spool refreshes the copy, so that the two stay of one version.
 */
export function installScript(dataFolder: string): string {
  const [script, current] = [scriptIn(dataFolder), fs.readFileSync(packageFile('dist', 'hook.cjs'), 'utf8')];
  if (!fs.existsSync(script) || fs.readFileSync(script, 'utf8') !== current) writePrivately(script, current);
  return script;
}
