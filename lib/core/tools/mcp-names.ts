/** The server in an MCP tool's name, `mcp__SERVER__TOOL`. */
export function mcpServerOf(tool: string): string | undefined {
  return tool.startsWith('mcp__') ? tool.split('__')[1] || undefined : undefined;
}
