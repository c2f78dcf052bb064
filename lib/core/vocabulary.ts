/** Why a request was made: an ordinary turn, a compaction, an advisor consulted within a turn, or a side request. */
export const PURPOSES = ['turn', 'compaction', 'advisor', 'side'] as const;
export type Purpose = (typeof PURPOSES)[number];

/**
 * How a tool call ended. `blocked` is by a hook; `denied` is by a person or a permission rule; `noResult` is a call
 * that is still running or whose process died. When sources disagree, the later entry is the better informed.
 */
export const TOOL_OUTCOMES = [
  'noResult',
  'ok',
  'failed',
  'interrupted',
  'denied',
  'blocked',
  'invalidInput',
  'unknownTool',
] as const;
export type ToolOutcome = (typeof TOOL_OUTCOMES)[number];

export const COMPONENT_KINDS = [
  'skill',
  'agent',
  'command',
  'hook',
  'mcp-server',
  'mcp-tool',
  'instructions',
  'rule',
  'plugin',
] as const;
export type ComponentKind = (typeof COMPONENT_KINDS)[number];

export const COMPACTION_TRIGGERS = ['auto', 'manual'] as const;
export type CompactionTrigger = (typeof COMPACTION_TRIGGERS)[number];

/** The ways in which a client is heard. `logs`, `traces` and `metrics` are OTLP's; `api` is the route for raw usage. */
export const CHANNELS = ['files', 'logs', 'traces', 'metrics', 'hooks', 'status-line', 'api'] as const;
export type Channel = (typeof CHANNELS)[number];

/** The agent of a session's own thread. */
export const MAIN_AGENT = 'main';
/** The agent of a subagent whose type no source gave. */
export const UNKNOWN_AGENT = 'unknown subagent';
