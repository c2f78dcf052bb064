// What `connect` must know about a client's configuration.
import { text } from './fields';
import type { Json } from './format';

export type Environment = Record<string, unknown>;

export interface SettingsFile {
  name: string;
  /** As the client reads it: `jsonc` allows comments. */
  syntax: 'json' | 'jsonc' | 'toml';
}

export interface Setting {
  path: string[];
  value: unknown;
}

/** Somewhere that telemetry is sent. */
export interface Destination {
  /** A URL, which may hold a secret, or a few words. */
  target: string;
  /** The setting or variable that says so. */
  setBy: string;
}

export interface ClientSettings {
  client: string;
  title: string;
  /** Its command. */
  program: string;
  folder(env: Environment, home: string): string;
  hooks: {
    /** All three clients use the layout `hooks.EVENT[].hooks[]`. */
    file: SettingsFile;
    events: readonly string[];
    /** Whether the client can run a hook without waiting for it. If not, the command has to detach itself. */
    asynchronous: boolean;
    handler(command: string): Json;
    /** The key, in the same file, of a command that draws a status line. */
    statusLine?: string;
  };
  telemetry: {
    file: SettingsFile;
    wanted(serverUrl: string): Setting[];
    destinations(settings: Json, env: Environment): Destination[];
  };
  /** What the user must still do or know once connected, given the file that holds the telemetry settings. */
  reminders(settings: Json): string[];
}

export const settingsUnder = (parent: string, values: Json): Setting[] =>
  Object.entries(values).map(([key, value]) => ({ path: [parent, key], value }));

/** Those of the keys that hold a place. */
export function destinationsIn(values: Json, keys: string[], where: (key: string) => string): Destination[] {
  return keys.filter((key) => text(values[key])).map((key) => ({ target: text(values[key]), setBy: where(key) }));
}

export const inShell = (variable: string): string => `${variable} in this shell`;

export const OTLP_ENDPOINTS = ['_LOGS', '', '_METRICS', '_TRACES'].map((of) => `OTEL_EXPORTER_OTLP${of}_ENDPOINT`);
