// Calls without an id are matched by name, so every channel must arrive at the same one.
import { identifier, name, object, text } from '../fields';

/** A server's name as it is spelt inside `mcp__SERVER__TOOL`. */
export const mcpServerName = (server: string): string => server.replace(/[^a-zA-Z0-9-]+/g, '_').replace(/^_|_$/g, '');

/**
 * The client's `mcp_SERVER_TOOL` does not say where the server's name ends. When the source does not either, it ends
 * at the first underscore, as in the client's own policies.
 */
export function toolName(called: unknown, knownServer: unknown): string | null {
  const tool = identifier(called) ?? '';
  const server = text(knownServer) || tool.match(/^mcp_([^_]+)_./)?.[1];
  if (!server || !tool) return name(tool);
  const spelt = server.replace(/[^\w.:-]/g, '_');
  // Older versions use the bare name, or `SERVER__TOOL` after a clash.
  const prefixes = [`mcp_${spelt}_`, `${spelt}__`, ...(spelt.startsWith('mcp_') ? [`${spelt}_`] : [])];
  const prefix = prefixes.find((candidate) => tool.startsWith(candidate)) ?? '';
  return name(`mcp__${mcpServerName(server)}__${tool.slice(prefix.length)}`);
}

const REQUESTS = new Map<unknown, { kind: 'skill' | 'agent'; argument: string }>([
  ['activate_skill', { kind: 'skill', argument: 'name' }],
  ['invoke_agent', { kind: 'agent', argument: 'agent_name' }],
  ['delegate_to_agent', { kind: 'agent', argument: 'agent_name' }],
]);

export interface Requested {
  kind: 'skill' | 'agent';
  /** The one argument of the call that is kept. */
  argument: string;
  name: string;
}

/** The skill or subagent that a call asks for. */
export function requestedBy(tool: unknown, args: unknown): Requested | null {
  const request = REQUESTS.get(tool);
  const asked = request && identifier(object(args)[request.argument]);
  return request && asked ? { ...request, name: asked } : null;
}
