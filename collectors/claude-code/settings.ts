import path from 'node:path';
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
import { CLIENT } from './transcript';

const FILE = { name: 'settings.json', syntax: 'json' } as const;

function destinations(file: Json, shell: Environment): Destination[] {
  const own = object(file.env);
  const variables = { ...shell, ...own };
  const where = (variable: string): string => (variable in own ? `env.${variable}` : inShell(variable));
  const endpoints = destinationsIn(variables, OTLP_ENDPOINTS, where);
  if (endpoints.length > 0) return endpoints;

  // An exporter can be in use with no endpoint. One that serves Prometheus is not in our way.
  const inUse = { OTEL_LOGS_EXPORTER: /otlp|console/, OTEL_METRICS_EXPORTER: /otlp/, OTEL_TRACES_EXPORTER: /otlp/ };
  return Object.entries(inUse).flatMap(([variable, pattern]) => {
    const exporter = text(variables[variable]).match(pattern)?.[0];
    const target = exporter === 'otlp' ? 'the default OTLP endpoint' : 'the console';
    return exporter ? [{ target, setBy: where(variable) }] : [];
  });
}

function reminders(file: Json): string[] {
  const env = object(file.env);
  const found: string[] = [];
  if (file.disableAllHooks === true)
    found.push('disableAllHooks is set, so neither hooks nor the status line will run.');
  if (!text(env.OTEL_LOGS_EXPORTER ?? 'otlp').includes('otlp')) {
    found.push('env.OTEL_LOGS_EXPORTER leaves events off, and only they report side requests. Set it to "otlp".');
  }
  if (env.OTEL_EXPORTER_OTLP_LOGS_PROTOCOL === 'grpc' && text(env.OTEL_EXPORTER_OTLP_PROTOCOL).startsWith('http')) {
    found.push('env.OTEL_EXPORTER_OTLP_LOGS_PROTOCOL sends events by gRPC. Remove it if the endpoint takes HTTP.');
  }
  return found;
}

export const settings: ClientSettings = {
  client: CLIENT,
  title: 'Claude Code',
  program: 'claude',
  folder: (env, home) => path.resolve(text(env.CLAUDE_CONFIG_DIR) || path.join(home, '.claude')),
  hooks: {
    file: FILE,
    events: HOOK_EVENTS,
    asynchronous: true,
    handler: (command) => ({ type: 'command', command, async: true }),
    statusLine: 'statusLine',
  },
  telemetry: {
    file: FILE,
    // Only events: metrics and spans restate them. The endpoint is the general one, so that a project's overrides it.
    wanted: (serverUrl) =>
      settingsUnder('env', {
        CLAUDE_CODE_ENABLE_TELEMETRY: '1',
        OTEL_LOGS_EXPORTER: 'otlp',
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
        OTEL_EXPORTER_OTLP_ENDPOINT: serverUrl,
        OTEL_LOG_USER_PROMPTS: '0',
        // Details would send commands and paths, for names that hooks and transcripts give anyway.
        OTEL_LOG_TOOL_DETAILS: '0',
      }),
    destinations,
  },
  reminders,
};
