// Works out the change to one settings file. Nothing is written until `apply`.
import path from 'node:path';
import { shortHash } from '@/collectors/hash';
import type { ClientSettings, Destination, Environment, SettingsFile } from '@/collectors/settings';
import { hasPosixShell, type Runner } from './commands';
import { Document, Unusable } from './document';
import { assertWritable, type Backup, forgetBackup, readBackup, readText, replaceText, saveBackup } from './files';
import { addHooks, addStatusLine, ourHooks, removeHooks, removeStatusLine } from './hook-edits';
import { addTelemetry, removeTelemetry } from './telemetry-edits';

/** Each edit of TOML takes time by the square of its lines. */
const MOST_TOML_LINES = 10_000;

export interface Target extends SettingsFile {
  client: ClientSettings;
  path: string;
}

export interface Connection {
  runner: Runner;
  serverUrl: string;
  running: boolean;
  env: Environment;
  statusLine: boolean;
}

export interface Plan {
  /** As it will be, with the edits that lead there. */
  document: Document;
  /** Someone's own telemetry, which was left alone. */
  theirs?: Destination;
  /** Whether there was a file to back up, or whether the backup is put back whole. */
  usesBackup: boolean;
  apply(): void;
}

export function targetsOf(client: ClientSettings, folder: string): Target[] {
  const files = new Set([client.hooks.file, client.telemetry.file]);
  return [...files].map((file) => ({ ...file, client, path: path.join(folder, file.name) }));
}

/** The file without our changes: the backup's bytes if nothing else has changed, and null if we made the file. */
function undo(target: Target, text: string | null, backup?: Backup): { document: Document; text: string | null } {
  const { client, syntax, name } = target;
  const document = new Document(text, syntax);
  const original = new Document(backup?.original ?? null, syntax);
  if (name === client.hooks.file.name) {
    removeHooks(document, ourHooks(document), original);
    if (client.hooks.statusLine) removeStatusLine(document, client.hooks.statusLine);
  }
  if (backup?.telemetry) removeTelemetry(document, client, backup.telemetry, original);
  if (text !== null && backup?.written === shortHash(text)) return { document, text: backup.original };
  return { document, text: document.edits.length > 0 ? document.text : text };
}

export function planConnect(target: Target, connection: Connection): Plan {
  const { client, name } = target;
  const [text, backup] = [readText(target.path), readBackup(target.path)];
  if (target.syntax === 'toml' && text && text.split('\n').length > MOST_TOML_LINES)
    throw new Unusable(`it has over ${MOST_TOML_LINES.toLocaleString('en-US')} lines`);
  const document = new Document(text, target.syntax);
  if (name === client.hooks.file.name) {
    addHooks(document, client, connection.runner);
    const key = hasPosixShell ? client.hooks.statusLine : undefined;
    if (key && connection.statusLine) addStatusLine(document, key, client.client, connection.runner);
    else if (key) removeStatusLine(document, key);
  }
  const { ours = null, theirs = undefined } =
    name === client.telemetry.file.name ? addTelemetry(document, client, connection, backup?.telemetry ?? null) : {};

  const original = undo(target, text, backup).text;
  const changes = document.edits.length > 0;
  if (changes) assertWritable(target.path);
  const apply = (): void => {
    if (!changes) return;
    saveBackup(target.path, { original, written: shortHash(document.text), telemetry: ours });
    replaceText(target.path, document.text);
  };
  return { document, theirs, usesBackup: original !== null, apply };
}

export function planDisconnect(target: Target): Plan {
  const [before, backup] = [readText(target.path), readBackup(target.path)];
  const { document, text } = undo(target, before, backup);
  const restored = text === backup?.original;
  if (text !== before) assertWritable(target.path);
  const apply = (): void => {
    if (text !== before) replaceText(target.path, text);
    forgetBackup(target.path, restored);
  };
  return { document, usesBackup: restored, apply };
}
