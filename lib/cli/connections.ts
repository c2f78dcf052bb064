import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Environment, SettingsFile } from '@/collectors/settings';
import { type FoundClient, findClients } from '@/lib/connect/clients';
import { filesRunBy, isOurs } from '@/lib/connect/commands';
import { Document, Unusable } from '@/lib/connect/document';
import { readText } from '@/lib/connect/files';
import { ourHooks } from '@/lib/connect/hook-edits';
import { pointsAt, showTarget } from '@/lib/connect/telemetry-edits';
import { errorCode } from '@/lib/core/errors';
import { scriptIn } from '@/lib/hook/install';
import type { DataFolder } from '@/lib/installation/data-folder';

/** What a client's settings say. `connect` mends every state of `hooks`. */
export interface ConnectionState {
  client: string;
  title: string;
  installed: boolean;
  folder: string;
  /**
   * `incomplete`: some events are missing. `broken`: the script or its Node is gone. `elsewhere`: they write to another
   * data folder.
   */
  hooks: 'set' | 'unset' | 'incomplete' | 'broken' | 'elsewhere';
  /** Null for a client that has none. */
  statusLine: boolean | null;
  /** Null when it is sent nowhere. `target` is safe to print. */
  telemetry: { here: boolean; target: string; setBy: string } | null;
  /** Settings files that cannot be read, each with the reason. */
  problems: string[];
}

/** Why a settings file cannot be used. Any other error is a fault of ours, and is thrown on. */
export function problemWith(error: unknown): string {
  if (error instanceof Unusable) return error.message;
  if (errorCode(error)) return `the system answered ${errorCode(error)}`;
  throw error;
}

function hooksState(document: Document, events: readonly string[], script: string): ConnectionState['hooks'] {
  const hooks = ourHooks(document);
  const files = hooks.map(({ command }) => filesRunBy(command).map((file) => path.resolve(file)));
  if (hooks.length === 0) return 'unset';
  if (!files.flat().every(existsSync)) return 'broken';
  if (!files.every((needed) => needed.includes(script))) return 'elsewhere';
  return events.every((event) => hooks.some((hook) => hook.event === event)) ? 'set' : 'incomplete';
}

function stateOf(found: FoundClient, script: string, serverUrl: string, env: Environment): ConnectionState {
  const { settings, folder, installed } = found;
  const problems = new Set<string>();
  const open = ({ name, syntax }: SettingsFile): Document => {
    try {
      return new Document(readText(path.join(folder, name)), syntax);
    } catch (error) {
      problems.add(`${path.join(folder, name)}: ${problemWith(error)}`);
      return new Document(null, syntax);
    }
  };
  const { client, title, hooks, telemetry } = settings;
  const hooksFile = open(hooks.file);
  const [place] = telemetry.destinations(open(telemetry.file).values, env);
  return {
    client,
    title,
    installed,
    folder,
    hooks: hooksState(hooksFile, hooks.events, script),
    statusLine: hooks.statusLine ? isOurs(hooksFile.get([hooks.statusLine, 'command'])) : null,
    telemetry: place ? { here: pointsAt(place, serverUrl), target: showTarget(place), setBy: place.setBy } : null,
    problems: [...problems],
  };
}

export function connectionStates(
  dataFolder: Pick<DataFolder, 'path'> | string,
  serverUrl: string,
  env: Environment = process.env,
  home?: string,
): ConnectionState[] {
  const script = scriptIn(path.resolve(typeof dataFolder === 'string' ? dataFolder : dataFolder.path));
  return findClients(env, home).map((found) => stateOf(found, script, serverUrl, env));
}
