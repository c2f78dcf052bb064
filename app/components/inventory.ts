import type { ComponentRow } from '@/lib/core/answers';
import { mcpServerOf } from '@/lib/core/mcp-names';

const CHARS_PER_TOKEN = 4;

export function estimateTokens(chars: number): number {
  return Math.ceil(chars / CHARS_PER_TOKEN);
}

/** Only a component seen loaded, whose use would have shown, is unused. Missing data is not non-use. */
export function isUnused(row: ComponentRow): boolean {
  return row.sessionsUsed === 0 && (row.sessionsLoaded ?? 0) > 0;
}

export function isToolOf(server: string, row: ComponentRow): boolean {
  return row.kind === 'mcp-tool' && mcpServerOf(row.name) === server;
}

/** Leaves out the MCP tools that a listed server stands for. */
export function foldTools(rows: ComponentRow[]): ComponentRow[] {
  const servers = rows.filter((row) => row.kind === 'mcp-server');
  return rows.filter((row) => !servers.some((server) => isToolOf(server.name, row)));
}

function rank(row: ComponentRow): number {
  if (isUnused(row)) return 0;
  return row.sessionsUsed ? 1 : 2;
}

function shareUsed({ sessionsUsed, sessionsLoaded }: ComponentRow): number {
  return sessionsLoaded ? (sessionsUsed ?? 0) / sessionsLoaded : Number.MAX_SAFE_INTEGER;
}

function weight(row: ComponentRow): number {
  return (row.sessionsLoaded ?? 0) * (row.promptChars ?? 1);
}

/** Unused first, heaviest on top; then the used, rarest on top; then those whose use cannot be seen. */
export function byNeglect(a: ComponentRow, b: ComponentRow): number {
  return rank(a) - rank(b) || shareUsed(a) - shareUsed(b) || weight(b) - weight(a) || a.name.localeCompare(b.name);
}
