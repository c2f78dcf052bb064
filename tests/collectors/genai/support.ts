import fs from 'node:fs';
import { readTelemetry } from '@/collectors/otlp/read';
import { packageFile } from '@/lib/core/package-files';
import { newDelivery } from '../../support/live';

export const AT = Date.UTC(2026, 11, 1, 12);
export const TRACE = 'a'.repeat(32);
export const LONG_ID = 'msg_01XFDUDYJgAACzvnptvVoYEL';

const fixture = (...segments) => packageFile('tests', 'fixtures', 'genai', ...segments);
export const VARIANTS = fs.readdirSync(fixture());
export const truthOf = (variant) => JSON.parse(fs.readFileSync(fixture(variant, 'truth.json'), 'utf8')).requests;

/** Each span of a recording, as a resource block of its own. */
export function recorded(variant) {
  const { resourceSpans } = JSON.parse(fs.readFileSync(fixture(variant, '001-traces.json'), 'utf8'));
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ scope, spans }) => spans.map((one) => ({ resource, scopeSpans: [{ scope, spans: [one] }] }))),
  );
}

export const pairs = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { doubleValue: value } : { stringValue: value },
  }));

/** `path` is the span's id, then `<` and its parent's. */
export function span(path, attributes, { scope = 'app', service = 'shop', ...fields } = {}) {
  const [spanId, parentSpanId] = path.split('<');
  const record = { traceId: TRACE, spanId, parentSpanId, startTimeUnixNano: `${AT}000000`, ...fields };
  return {
    resource: { attributes: pairs({ 'service.name': service }) },
    scopeSpans: [{ scope: { name: scope }, spans: [{ ...record, attributes: pairs(attributes) }] }],
  };
}

export const operation = (name, more = {}) => ({ 'gen_ai.operation.name': name, ...more });
export const agent = (name, more = {}) => operation('invoke_agent', { 'gen_ai.agent.name': name, ...more });
export const tool = (name, more = {}) => operation('execute_tool', { 'gen_ai.tool.name': name, ...more });
export const chat = (more = {}) =>
  operation('chat', {
    'gen_ai.request.model': 'gpt-5.5',
    'gen_ai.usage.input_tokens': 100,
    'gen_ai.usage.output_tokens': 10,
    ...more,
  });

export function batchFrom(...resourceSpans) {
  const delivery = newDelivery();
  readTelemetry(delivery, 'traces', 'json', Buffer.from(JSON.stringify({ resourceSpans })));
  return delivery.toBatch();
}

export const reasonsOf = ({ receipts }) => receipts.map(({ reason }) => reason);
