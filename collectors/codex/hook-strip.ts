// Bundled into the hook process, so it imports next to nothing.
import { isObject } from '../fields';
import type { Json } from '../format';
import { errorCodeOf } from './error-codes';

const KEPT = [
  ...['hook_event_name', 'session_id', 'thread_id', 'agent_id', 'agent_type', 'cwd', 'model'],
  ...['kind', 'status', 'error_code', 'trigger', 'tool_name', 'tool_use_id'],
];
const COUNTS = [
  ...['input_tokens', 'cached_input_tokens', 'cache_write_input_tokens'],
  ...['output_tokens', 'reasoning_output_tokens'],
];

export function strip(payload: Json): Json {
  const kept: Json = {};
  for (const key of KEPT) if (typeof payload[key] === 'string') kept[key] = payload[key];
  const code = errorCodeOf(payload.error);
  if (code) kept.error_code = code;
  const usage = payload.token_usage;
  if (isObject(usage)) {
    // A count that is not a number must still reject the record, without its value being kept.
    const counts = COUNTS.filter((key) => (usage[key] ?? null) !== null);
    kept.token_usage = Object.fromEntries(counts.map((key) => [key, typeof usage[key] === 'number' ? usage[key] : -1]));
  }
  return kept;
}
