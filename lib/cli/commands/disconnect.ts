import { readEnrolment } from '@/lib/collector/enrolment';
import { unenrol } from '@/lib/collector/instance';
import { type Plan, planDisconnect, type Target } from '@/lib/connect/plan';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { dataFolderPath } from '@/lib/installation/data-folder';
import { changeFiles, chooseClients, showEdits } from '../connections-change';
import { say } from '../output';

function describe(_target: Target, { document, usesBackup }: Plan): string[] {
  if (document.edits.length === 0) return ['Nothing to remove.'];
  return [...showEdits(document, false), usesBackup ? 'Back to what it was before.' : 'All other settings stay.'];
}

interface DisconnectOptions {
  dataDir?: string;
  dryRun?: boolean;
}

async function leaveTeam({ dataDir, dryRun }: DisconnectOptions): Promise<void> {
  const folder = collectorFolderIn(dataFolderPath(dataDir));
  const server = readEnrolment(folder)?.server;
  if (!dryRun) await unenrol(folder);
  if (!server) return;
  say(`${dryRun ? 'Would stop' : 'Stopped'} sending to ${server}. The key, your choices and all unsent events go too.`);
  say('The server keeps what it has, and takes the key until you revoke it on your Account page.');
}

export async function runDisconnect(names: string[], options: DisconnectOptions): Promise<void> {
  const { dryRun = false } = options;
  if (names.length === 0) await leaveTeam(options);
  const { changed, failure } = changeFiles(chooseClients(names), dryRun, planDisconnect, describe);
  if (dryRun) say('This was a dry run: no setting was changed.');
  else if (changed) say('Restart any agent that is running. Stored history is kept.');
  else if (!failure) say('No client was connected.');
  if (failure) throw failure;
}
