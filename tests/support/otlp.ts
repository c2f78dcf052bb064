const wrap = (value) => {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
};

export const CLAUDE_SCOPE = 'com.anthropic.claude_code.events';
export const AT = Date.UTC(2026, 11, 15, 12);

/** The attributes of one of Claude Code's events. Unless changed, a request of 10 in and 20 out. */
export const claudeEvent = (more = {}) => ({
  ...{ 'event.name': 'api_request', 'session.id': 'session-a', model: 'claude-opus-5-6', query_source: 'sdk' },
  ...{ input_tokens: 10, output_tokens: 20, cache_read_tokens: 0, cache_creation_tokens: 0, ...more },
});

/** An OTLP/JSON export request. An event's `at` is its time. */
export function logsRequest(events: object[], scope = CLAUDE_SCOPE) {
  const logRecords = events.map(({ at = AT, ...attributes }) => ({
    timeUnixNano: `${at}000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({ key, value: wrap(value) })),
  }));
  return Buffer.from(JSON.stringify({ resourceLogs: [{ scopeLogs: [{ scope: { name: scope }, logRecords }] }] }));
}
