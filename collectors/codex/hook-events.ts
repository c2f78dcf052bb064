/**
 * The hooks worth a process. `PostModelRequest` alone gives a request's purpose and root session when no rollout is
 * kept, and `PostCompact` alone says what triggered a compaction. Rollouts and OTLP know tool calls better than hooks do.
 */
export const HOOK_EVENTS: string[] = ['PostModelRequest', 'PostCompact'];
