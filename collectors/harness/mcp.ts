// Of a server's settings only names are read. Its environment's values, its headers and its arguments can be secret.
import { hookScriptName } from '@/lib/core/harness/hook-names';
import { mcpServerName } from '../claude-code/component-uses';
import { identifier as codexName } from '../codex/tools';
import { isObject, list, object, text } from '../fields';
import { shortHash } from '../hash';
import type { Origin, Survey } from './survey';

function spelt({ client, plugin }: Origin, server: string): string {
  if (client === 'codex') return codexName(server);
  return mcpServerName(plugin ? `plugin:${plugin}:${server}` : server) ?? '';
}

export function addServers(survey: Survey, origin: Origin, file: string, servers: unknown): void {
  for (const [written, settings] of Object.entries(object(servers))) {
    if (!isObject(settings) || settings.enabled === false) continue;
    const name = spelt(origin, written);
    const runs =
      text(settings.url ?? settings.httpUrl) || [settings.command, ...list(settings.args)].map(text).join(' ');
    const tools = list(settings.enabled_tools ?? settings.includeTools)
      .map(text)
      .filter(Boolean);
    const shape = [hookScriptName(runs), Object.keys(object(settings.env)).sort(), tools];
    survey.add(origin, file, { kind: 'mcp-server', name, aliases: [written], hash: shortHash(JSON.stringify(shape)) });
    // Other tools are known only from sessions: to ask the server would be to run it.
    for (const tool of tools) {
      survey.add(origin, file, { kind: 'mcp-tool', name: `mcp__${name}__${spelt({ ...origin, plugin: null }, tool)}` });
    }
  }
}
