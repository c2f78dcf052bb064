import type { Destination } from '@/collectors/settings';
import { type Enrolment, readEnrolment, receiverUrl } from '@/lib/collector/enrolment';
import { installLauncher } from '@/lib/collector/instance';
import type { FoundClient } from '@/lib/connect/clients';
import { backupOf } from '@/lib/connect/files';
import { type Plan, planConnect, type Target } from '@/lib/connect/plan';
import { pointsAt, showTarget } from '@/lib/connect/telemetry-edits';
import { UserError } from '@/lib/core/errors';
import { installScript, scriptIn } from '@/lib/hook/install';
import { collectorFolderIn } from '@/lib/installation/collector-places';
import { type DataFolder, openDataFolder } from '@/lib/installation/data-folder';
import { runningServer } from '@/lib/installation/lock';
import { KEYLESS_TELEMETRY } from '../checks';
import { changeFiles, chooseClients, showEdits } from '../connections-change';
import { say } from '../output';

export interface ConnectOptions {
  dataDir?: string;
  port?: number;
  statusLine: boolean;
  dryRun?: boolean;
}

type Wiring = Omit<ConnectOptions, 'port'> & ({ enrolment: Enrolment } | { serverUrl: string; running: boolean });

function remedyFor(theirs: Destination, serverUrl: string, team?: string): string {
  if (team && pointsAt(theirs, team)) return "That reaches the team's server raw, and for every project.";
  if (!pointsAt(theirs, serverUrl))
    return `To meter its side requests too, have that collector also send to ${serverUrl}.`;
  return 'If that is Harnessmeter, start it and connect again. If not, give Harnessmeter another --port.';
}

/** On an enrolled machine, telemetry goes to its collector. Returns the error of the files that it could not change. */
export function connectClients(clients: FoundClient[], folder: DataFolder, wiring: Wiring): UserError | undefined {
  const { statusLine, dryRun = false } = wiring;
  const team = 'enrolment' in wiring ? wiring.enrolment.server : undefined;
  const { serverUrl, running } =
    'enrolment' in wiring ? { serverUrl: receiverUrl(wiring.enrolment), running: true } : wiring;
  const runner = { node: process.execPath, script: dryRun ? scriptIn(folder.path) : installScript(folder.path) };

  const notes: string[] = [];
  function describe({ client, name, path }: Target, { document, theirs, usesBackup }: Plan): string[] {
    if (theirs) {
      const where = `${showTarget(theirs)} (${theirs.setBy})`;
      const remedy = remedyFor(theirs, serverUrl, team);
      notes.push(`${client.title}: its telemetry already goes to ${where}, and was left alone. ${remedy}`);
    }
    if (name === client.telemetry.file.name) {
      notes.push(...client.reminders(document.values).map((reminder) => `${client.title}: ${reminder}`));
    }
    if (document.edits.length === 0) return ['Nothing to change.'];
    return [...showEdits(document, true), ...(usesBackup && !dryRun ? [`Backup: ${backupOf(path)}`] : [])];
  }

  const connection = { runner, serverUrl, running, env: process.env, statusLine };
  const { changed, failure } = changeFiles(clients, dryRun, (target) => planConnect(target, connection), describe);
  for (const note of notes) say(note);
  if (dryRun) say('This was a dry run: no setting was changed.');
  else if (changed) {
    say('Restart any agent that is running. "harnessmeter disconnect" undoes this.');
    if (!running) say(`No server is running. Hook events will wait, but telemetry needs one at ${serverUrl}.`);
  }
  return failure;
}

export function runConnect(names: string[], { port = 4318, ...options }: ConnectOptions): void {
  const clients = chooseClients(names);
  if (clients.length === 0) {
    throw new UserError(
      'Found no Claude Code, Codex or Gemini CLI. Set CLAUDE_CONFIG_DIR or CODEX_HOME, or name the client to connect.',
    );
  }
  const folder = openDataFolder(options.dataDir);
  const enrolment = readEnrolment(collectorFolderIn(folder.path));
  if (enrolment && !options.dryRun) installLauncher(collectorFolderIn(folder.path));
  const running = runningServer(folder, 'connect');
  if (!running && port === 0) throw new UserError('Clients need a fixed port. Give --port the one that serve uses.');
  const local = { serverUrl: running?.url ?? `http://127.0.0.1:${port}`, running: Boolean(running) };
  const failure = connectClients(clients, folder, { ...options, ...(enrolment ? { enrolment } : local) });
  if (!enrolment && running?.mode === 'team') say(KEYLESS_TELEMETRY);
  if (failure) throw failure;
}
