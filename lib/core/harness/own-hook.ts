/** It also marks a command in a client's settings as ours. */
export const SCRIPT_NAME = 'harnessmeter-hook.cjs';
export const HOOK_NAME = 'harnessmeter';
const PLUGIN_COMMAND = '/hooks/run.cjs" claude-code';

/** Clients report our hook like any other, by command or by name. It is no part of the harness being measured. */
export function isOwnHook(hook: unknown): boolean {
  return (
    typeof hook === 'string' && (hook === HOOK_NAME || hook.includes(SCRIPT_NAME) || hook.includes(PLUGIN_COMMAND))
  );
}
