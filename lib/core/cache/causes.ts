// Why a request did not read what its thread had already sent, and what to do about it.

export const MISS_CAUSES = [
  'idle-expired',
  'model-changed',
  'effort-changed',
  'speed-changed',
  'tools-changed',
  'system-changed',
  'messages-changed',
  'client-upgraded',
  'not-cached',
  'unexplained',
] as const;
export type MissCause = (typeof MISS_CAUSES)[number];

/** Prompts that had no prefix to reuse. They cost as a miss does, but are not waste. */
export const COLD_STARTS = ['first-request', 'compaction', 'history-shortened'] as const;
export type ColdStart = (typeof COLD_STARTS)[number];

export const CACHE_LIFETIMES = ['5m', '1h'] as const;
export type CacheLifetime = (typeof CACHE_LIFETIMES)[number];
export const LIFETIME_LABELS: Record<CacheLifetime, string> = { '5m': '5 minutes', '1h': '1 hour' };

/** `change` is null where nothing that the user does is known to help. */
export const CAUSES: Record<MissCause, { label: string; change: string | null }> = {
  'idle-expired': {
    label: 'Idle past the lifetime',
    change: 'Compact or clear before a long break, or choose the longer cache lifetime where it is cheaper.',
  },
  'model-changed': {
    label: 'Model switched',
    change: 'Choose the model when a session starts, and give other models’ work to a subagent.',
  },
  'effort-changed': { label: 'Effort changed', change: 'Set the effort when a session starts.' },
  'speed-changed': { label: 'Speed switched', change: 'Turn fast mode on when a session starts, or not at all.' },
  'tools-changed': {
    label: 'Tool set changed',
    change:
      'Connect MCP servers and plugins before a session starts. If the misses follow ToolSearch, update Claude Code.',
  },
  'system-changed': {
    label: 'System prompt changed',
    change: 'Keep the system prompt the same for a whole session, also when resuming it.',
  },
  'messages-changed': {
    label: 'Earlier messages changed',
    change: 'Check for a proxy or an agent of your own that rewrites earlier messages.',
  },
  'client-upgraded': {
    label: 'Resumed after an upgrade',
    change: 'After an upgrade, start a new session rather than resume a long one.',
  },
  'not-cached': {
    label: 'Never cached',
    change: 'Turn prompt caching on, and make sure that any gateway passes cache_control through.',
  },
  unexplained: { label: 'Unexplained', change: null },
};

export const COLD_START_LABELS: Record<ColdStart, string> = {
  'first-request': 'first requests',
  compaction: 'after compactions',
  'history-shortened': 'after rewinds or trimming',
};

/** The Claude Code setting that chooses the lifetime. */
export function lifetimeSetting(threads: 'main' | 'subagents', lifetime: CacheLifetime): string {
  return `"${threads === 'main' ? 'promptCacheTtl' : 'subagentPromptCacheTtl'}": "${lifetime}"`;
}
