import path from 'node:path';
import { HOOK_NAME } from '@/lib/core/harness/own-hook';
import { object, text } from '../fields';
import type { Json } from '../format';
import {
  type ClientSettings,
  type Destination,
  destinationsIn,
  type Environment,
  inShell,
  OTLP_ENDPOINTS,
  settingsUnder,
} from '../settings';
import { HOOK_EVENTS } from './hook-events';

const FILE = { name: 'settings.json', syntax: 'jsonc' } as const;
const VARIABLES = ['GEMINI_TELEMETRY_OUTFILE', 'GEMINI_TELEMETRY_OTLP_ENDPOINT', ...OTLP_ENDPOINTS];

/** Variables override the file. */
function destinations(file: Json, env: Environment): Destination[] {
  const telemetry = object(file.telemetry);
  const named = [
    ...destinationsIn(env, VARIABLES, inShell),
    ...destinationsIn(telemetry, ['outfile', 'otlpEndpoint'], (key) => `telemetry.${key}`),
  ];
  if ((env.GEMINI_TELEMETRY_TARGET ?? telemetry.target) === 'gcp') {
    const setBy = env.GEMINI_TELEMETRY_TARGET ? inShell('GEMINI_TELEMETRY_TARGET') : 'telemetry.target';
    return [{ target: 'Google Cloud', setBy }, ...named];
  }
  const byVariable = ['true', '1'].includes(text(env.GEMINI_TELEMETRY_ENABLED));
  if (named.length > 0 || !(byVariable || telemetry.enabled === true)) return named;
  const setBy = byVariable ? inShell('GEMINI_TELEMETRY_ENABLED') : 'telemetry.enabled';
  return [{ target: 'http://localhost:4317', setBy }];
}

export const settings: ClientSettings = {
  client: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  folder: (env, home) => path.resolve(text(env.GEMINI_CLI_HOME) || home, '.gemini'),
  hooks: {
    file: FILE,
    events: HOOK_EVENTS,
    asynchronous: false,
    // The timeout is in milliseconds.
    handler: (command) => ({ type: 'command', name: HOOK_NAME, command, timeout: 10_000 }),
  },
  telemetry: {
    file: FILE,
    wanted: (serverUrl) =>
      settingsUnder('telemetry', {
        enabled: true,
        target: 'local',
        otlpEndpoint: serverUrl,
        otlpProtocol: 'http',
        logPrompts: false,
      }),
    destinations,
  },
  reminders: (file) =>
    object(file.hooksConfig).enabled === false ? ['hooksConfig.enabled is false, so hooks will not run.'] : [],
};
