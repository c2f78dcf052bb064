import { UserError } from '@/lib/core/errors';
import { openDataFolder } from '@/lib/installation/data-folder';
import { lockOrFindServer } from '@/lib/installation/lock';
import type { StorageOptions } from '../backend';
import { openBrowser, signInLink } from '../browser';
import { say } from '../output';
import { apiOf } from '../remote';

export async function runOpen({ dataDir }: StorageOptions): Promise<void> {
  const folder = openDataFolder(dataDir);
  const found = await lockOrFindServer(folder, 'open', say);
  if ('lock' in found) {
    found.lock.release();
    throw new UserError(`No server is running on ${folder.path}. Start one with "harnessmeter serve".`);
  }
  const { ticket } = await apiOf(found.server, folder.token)<{ ticket: string }>('POST', 'tickets');
  process.stdout.write(`${signInLink(found.server.url, folder.token)}\n`);
  await openBrowser(found.server.url, ticket);
}
