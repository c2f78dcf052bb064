import { randomUUID } from 'node:crypto';

import path from 'node:path';
import { readTelemetry } from '@/collectors/otlp/read';
import { packageFile } from '@/lib/core/package-files';
import { newDelivery } from '../../support/live';
import { history, NOON, read } from '../../support/transcripts';

export const SESSION = '11111111-1111-4111-8111-111111111111';
export const CHAT = 'tmp/shop/chats/session-2026-12-15T12-00-11111111.jsonl';

export const recorded = (...segments: string[]) => packageFile('tests', 'fixtures', 'gemini', ...segments);

export const header = (more = {}) => ({ sessionId: SESSION, projectHash: 'hash', startTime: NOON, ...more });

export const message = (type: string, more = {}) => ({ id: randomUUID(), timestamp: NOON, type, content: '', ...more });

export const answer = (input: number, more = {}) =>
  message('gemini', { model: 'gemini-3.8-flash', tokens: { input, output: 20, cached: 0 }, ...more });

export function call(name: string, status: string, response?: object, more = {}) {
  const id = randomUUID();
  return { id, name, status, result: response && [{ functionResponse: { id, name, response } }], ...more };
}

/** The facts of a file in a Gemini home. */
export function fileFacts(records: unknown[], file = CHAT) {
  const { facts, checkpoint } = read(path.join(history({ [file]: records }), file));
  return { ...facts.take(), skipped: checkpoint.skipped };
}

const anyValue = (value: unknown) => ({
  [{ number: 'doubleValue', boolean: 'boolValue' }[typeof value] ?? 'stringValue']: value,
});

export const log = (event: string, more = {}) => ({
  'event.name': event.includes('gen_ai') ? event : `gemini_cli.${event}`,
  'event.timestamp': NOON,
  'session.id': SESSION,
  ...more,
});

/** Delivers one export of log records. */
export function deliverLogs(records: object[], delivery = newDelivery()) {
  const logRecords = records.map((record) => ({
    attributes: Object.entries(record).map(([key, value]) => ({ key, value: anyValue(value) })),
  }));
  const body = { resourceLogs: [{ scopeLogs: [{ scope: { name: 'gemini-cli' }, logRecords }] }] };
  readTelemetry(delivery, 'logs', 'json', Buffer.from(JSON.stringify(body)));
  return delivery;
}

export const logFacts = (...records: object[]) => deliverLogs(records).facts.take();
