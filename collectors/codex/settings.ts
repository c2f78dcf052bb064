import path from 'node:path';
import { isObject, object, text } from '../fields';
import { type ClientSettings, destinationsIn, inShell, OTLP_ENDPOINTS, settingsUnder } from '../settings';
import { HOOK_EVENTS } from './hook-events';

export const settings: ClientSettings = {
  client: 'codex',
  title: 'Codex',
  program: 'codex',
  folder: (env, home) => path.resolve(text(env.CODEX_HOME) || path.join(home, '.codex')),
  hooks: {
    file: { name: 'hooks.json', syntax: 'json' },
    events: HOOK_EVENTS,
    // Many versions skip a hook that is marked `async`.
    asynchronous: false,
    handler: (command) => ({ type: 'command', command, timeout: 10 }),
  },
  telemetry: {
    file: { name: 'config.toml', syntax: 'toml' },
    // `exporter` is for events alone. Metrics and spans have exporters of their own, which stay as they are.
    wanted: (serverUrl) =>
      settingsUnder('otel', {
        exporter: { 'otlp-http': { endpoint: `${serverUrl}/v1/logs`, protocol: 'binary' } },
        log_user_prompt: false,
      }),
    destinations(file, env) {
      const { exporter = 'none' } = object(file.otel);
      if (exporter === 'none') return destinationsIn(env, OTLP_ENDPOINTS, inShell);
      const endpoint = isObject(exporter) ? text(object(Object.values(exporter)[0]).endpoint) : '';
      return [{ target: endpoint || 'another exporter', setBy: 'otel.exporter' }];
    },
  },
  reminders(file) {
    const { hooks, codex_hooks: formerName } = object(file.features);
    return [
      'New hooks are skipped until you trust them. Start Codex, run /hooks and trust those of Harnessmeter.',
      ...((hooks ?? formerName) === false ? ['Hooks are turned off under [features] in config.toml.'] : []),
    ];
  },
};
