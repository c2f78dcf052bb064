/**
 * Gemini CLI waits for its hooks, so only one that fires once a session is worth registering. It gives the working
 * directory, which telemetry lacks. Files and telemetry hold all that the tool hooks tell.
 */
export const HOOK_EVENTS: string[] = ['SessionStart'];
