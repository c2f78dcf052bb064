import type { ReactNode } from 'react';
import { mcpServerOf } from '@/lib/core/tools/mcp-names';
import styles from './confusion.module.css';

/** An MCP tool's full name is too long for a heading, and its start says least. */
export function ToolName({ tool }: { tool: string }): ReactNode {
  const server = mcpServerOf(tool);
  return (
    <span className={styles.tool} title={tool}>
      {server && <bdi className={styles.server}>{server}</bdi>}
      <bdi>{server ? tool.slice(`mcp__${server}__`.length) : tool}</bdi>
    </span>
  );
}
