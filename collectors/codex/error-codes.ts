// Bundled into the hook process, so it imports nothing.

const WORDINGS: [RegExp, string][] = [
  [/^stream (disconnected|closed)|idle timeout/i, 'stream_disconnected'],
  [/usage limit/i, 'usage_limit_exceeded'],
  [/context window/i, 'context_window_exceeded'],
  [/error sending request|connection (failed|refused|reset)/i, 'connection_failed'],
];

/** An HTTP status or a one-word kind. The message itself can quote the prompt, so it is never kept. */
export function errorCodeOf(message: unknown): string | null {
  const start = typeof message === 'string' ? message.slice(0, 200) : '';
  const status = start.match(/\b(?:http|status):? ([45]\d\d)\b/i)?.[1];
  return status ?? WORDINGS.find(([wording]) => wording.test(start))?.[1] ?? null;
}
