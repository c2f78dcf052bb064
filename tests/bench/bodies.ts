// What clients send, with ids that are new each time.
import { randomUUID } from 'node:crypto';
import { readTelemetry } from '@/collectors/otlp/read';
import { chat, span } from '../collectors/genai/support';
import { newDelivery } from '../support/live';
import { AT, claudeEvent, logsRequest } from '../support/otlp';

/** The exporters' default batch. */
export const RECORDS_PER_BODY = 512;

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
const records = <Record>(make: (n: number) => Record, length = RECORDS_PER_BODY): Record[] =>
  Array.from({ length }, (_, n) => make(n));

/** Claude Code's request events, with the 27 attributes that the real client sends. */
export function logsBody(count = RECORDS_PER_BODY): Buffer {
  const sessions = records(() => randomUUID(), 4);
  const event = (n: number) =>
    claudeEvent({
      at: AT + n * 5000,
      'session.id': sessions[n % 4],
      request_id: `req_${randomUUID()}`,
      'prompt.id': randomUUID(),
      'user.id': 'f'.repeat(64),
      'terminal.type': 'tmux',
      'event.timestamp': new Date(AT).toISOString(),
      'event.sequence': n,
      'anthropic.provider': 'firstParty',
      canonical_model: 'claude-opus-5-6',
      effort: 'medium',
      cache_read_tokens: 20_000 + n * 300,
      cache_creation_tokens: 300,
      cache_creation_5m_tokens: 0,
      cache_ttl: '1h',
      cache_creation_1h_tokens: 300,
      cost_usd: 0.0123,
      cost_usd_micros: 12_300,
      duration_ms: 4200,
      ttft_ms: 800,
      context_window_size: 1_000_000,
      speed: 'normal',
      cache_outcome: 'hit',
    });
  return logsRequest(records(event, count));
}

export function factsIn(body: Buffer, signal = 'logs') {
  const delivery = newDelivery();
  readTelemetry(delivery, signal, 'json', body);
  return delivery.toBatch().facts;
}

export function spansBody(): Buffer {
  const session = randomUUID();
  const attributes = () => chat({ 'gen_ai.response.id': `resp_${randomUUID()}`, 'gen_ai.conversation.id': session });
  const traceId = session.replaceAll('-', '');
  return json({ resourceSpans: records((n) => span((n + 1).toString(16), attributes(), { traceId })) });
}

export function metricsBody(): Buffer {
  const metrics = records(() => ({ name: 'claude_code.token.usage', sum: { dataPoints: [{ asDouble: 1 }] } }));
  return json({ resourceMetrics: [{ scopeMetrics: [{ scope: { name: 'com.anthropic.claude_code' }, metrics }] }] });
}

export function usageBody(): Buffer {
  const session = randomUUID();
  const usage = { input_tokens: 10, output_tokens: 20 };
  return json(records(() => ({ id: randomUUID(), session, model: 'claude-opus-5-6', usage })));
}

export function hookBody(n: number): Buffer {
  const call = { tool_name: 'Read', tool_use_id: `toolu_${randomUUID()}x`, tool_input: {}, tool_response: 'text' };
  return json({ hook_event_name: 'PostToolBatch', session_id: `hooks-${n % 4}`, cwd: '/shop', tool_calls: [call] });
}
