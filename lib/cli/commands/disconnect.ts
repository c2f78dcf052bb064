import { type Plan, planDisconnect, type Target } from '@/lib/connect/plan';
import { changeFiles, chooseClients, showEdits } from '../connections-change';
import { say } from '../output';

function describe(_target: Target, { document, usesBackup }: Plan): string[] {
  if (document.edits.length === 0) return ['Nothing to remove.'];
  return [...showEdits(document, false), usesBackup ? 'Back to what it was before.' : 'All other settings stay.'];
}

export function runDisconnect(names: string[], { dryRun = false }: { dryRun?: boolean }): void {
  const { changed, failure } = changeFiles(chooseClients(names), dryRun, planDisconnect, describe);
  if (dryRun) say('This was a dry run: no setting was changed.');
  else if (changed) say('Restart any agent that is running. Stored history is kept.');
  else if (!failure) say('No client was connected.');
  if (failure) throw failure;
}
