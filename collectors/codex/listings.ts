// What the model was offered. Only names and sizes are kept.
import type { ListedComponent } from '@/lib/core/facts';
import { MOST_LISTED_COMPONENTS } from '@/lib/core/limits';
import type { ComponentKind } from '@/lib/core/vocabulary';
import { name } from '../fields';
import type { AdapterContext } from '../format';
import { shortHash } from '../hash';
import { identifier } from './tools';

export function listed(kind: ComponentKind, value: unknown, chars = 0, builtIn = false): ListedComponent[] {
  const known = name(value);
  return known ? [{ kind, name: known, chars, builtIn }] : [];
}

export function mcpServers(servers: string[]): ListedComponent[] {
  return servers.toSorted().flatMap((server) => listed('mcp-server', identifier(server.trim())));
}

export function addListing({ facts }: AdapterContext, session: string, found: ListedComponent[]): void {
  if (found.length === 0) return;
  const components = found.slice(0, MOST_LISTED_COMPONENTS);
  const id = shortHash(JSON.stringify(components));
  facts.add('listings', { id, components });
  facts.add('loads', { session, listing: id });
}
