import fs from 'node:fs';
import path from 'node:path';
import { readTelemetry } from '@/collectors/otlp/read';
import { FactSet } from '@/lib/core/fact-set';
import { packageFile } from '@/lib/core/package-files';
import { newDelivery } from '../../support/live';
import { history, read } from '../../support/transcripts';

export const recorded = (...segments: string[]) => packageFile('tests', 'fixtures', 'codex', ...segments);
export const rolloutsOf = (version: string) =>
  fs.readdirSync(recorded(version, 'sessions')).map((file) => recorded(version, 'sessions', file));

export const START = Date.UTC(2026, 11, 15, 12);
export const stamp = (second: number) => new Date(START + second * 1000).toISOString();

/** A version 7 UUID made at that second. */
export function idAt(second: number) {
  const hex = (START + second * 1000).toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`;
}

export const line = (type: string, payload: object, second = 0) => ({ timestamp: stamp(second), type, payload });
export const event = (type: string, more = {}, second = 0) => line('event_msg', { type, ...more }, second);
export const item = (type: string, more = {}) => line('response_item', { type, ...more });
export const meta = (id: string, more = {}) => line('session_meta', { id, cwd: '/home/dev/shop', ...more });
export const spawnedBy = (parent: string, more = {}) => ({
  source: { subagent: { thread_spawn: { parent_thread_id: parent, ...more } } },
});
export const turn = (second: number) => [
  event('task_started', { turn_id: idAt(second), model_context_window: 1000 }),
  line('turn_context', { model: 'gpt-5.5' }),
];
export const counts = (input: number) => ({ input_tokens: input, output_tokens: input / 10 });
export const tokenCount = (last: number, total: number, second = 0) =>
  event('token_count', { info: { last_token_usage: counts(last), total_token_usage: counts(total) } }, second);
export const call = (id: string, name: string, more = {}) => item('function_call', { call_id: id, name, ...more });
export const output = (id: string, said: unknown) => item('function_call_output', { call_id: id, output: said });

/** The merged facts of several rollouts. */
export function factsOf(...rollouts: unknown[][]) {
  const facts = new FactSet();
  const checkpoints = rollouts.map(
    (records) => read(path.join(history({ 'rollout-a.jsonl': records }), 'rollout-a.jsonl'), null, facts).checkpoint,
  );
  return { ...facts.take(), checkpoints };
}

/** Delivers log records, each given by its attributes. */
export function deliverLogs(logs: object[], delivery = newDelivery()) {
  const logRecords = logs.map((log) => ({
    attributes: Object.entries({ 'event.timestamp': stamp(0), model: 'gpt-5.5', ...log }).map(([key, value]) => ({
      key,
      value: { stringValue: value },
    })),
  }));
  const body = { resourceLogs: [{ scopeLogs: [{ scope: { name: 'codex_otel.log_only' }, logRecords }] }] };
  readTelemetry(delivery, 'logs', 'json', Buffer.from(JSON.stringify(body)));
  return delivery;
}

export const usageLog = (thread: string, input: number | string, output = Number(input) / 10) => ({
  'event.name': 'codex.sse_event',
  'event.kind': 'response.completed',
  'conversation.id': thread,
  input_token_count: String(input),
  output_token_count: String(output),
});
