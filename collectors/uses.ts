import type { EventFact, Fact } from '@/lib/core/facts';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import type { ComponentKind } from '@/lib/core/vocabulary';
import type { AdapterContext } from './format';

type Use = Fact<'componentUses'>;

export function addComponentUse(
  { facts }: AdapterContext,
  event: EventFact,
  kind: ComponentKind,
  name: string,
  { builtIn = false, unkeyed = null }: Partial<Pick<Use, 'builtIn' | 'unkeyed'>> = {},
): Use {
  const use = { kind, name, builtIn, unkeyed, ...event };
  facts.add('componentUses', use);
  return use;
}

/** A call of an MCP tool is a use of that tool and of its server. Any other call is neither. */
export function addMcpUses(
  context: AdapterContext,
  call: EventFact,
  tool: string | null,
  unkeyed: Use['unkeyed'] = null,
): void {
  const server = tool && mcpServerOf(tool);
  if (!server) return;
  addComponentUse(context, call, 'mcp-tool', tool, { unkeyed });
  addComponentUse(context, call, 'mcp-server', server, { unkeyed });
}
