// What the model was offered. Only names and sizes are kept.
import type { ListedComponent } from '@/lib/core/facts';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { name } from '../fields';
import { identifier } from './tools';

export function listed(kind: ComponentKind, value: unknown, chars = 0, builtIn = false): ListedComponent[] {
  const known = name(value);
  return known ? [{ kind, name: known, chars, builtIn }] : [];
}

export function mcpServers(servers: string[]): ListedComponent[] {
  return servers.toSorted().flatMap((server) => listed('mcp-server', identifier(server.trim())));
}
