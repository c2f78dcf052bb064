/**
 * The events worth a process each. `PostToolBatch` reports every call of a turn at once, including those that never
 * ran, so `PreToolUse` and `PostToolUse` would add nothing. It has no error flag, which `PostToolUseFailure` supplies.
 */
export const HOOK_EVENTS = [
  'SessionStart',
  'InstructionsLoaded',
  'UserPromptExpansion',
  'PostToolBatch',
  'PostToolUseFailure',
  'SubagentStart',
  'SubagentStop',
  'PostCompact',
  'Stop',
];
