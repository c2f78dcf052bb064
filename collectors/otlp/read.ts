import { TooLarge, UserError } from '@/lib/core/errors';
import { boundedJson, boundedReader } from '../body-parts';
import type { Client } from '../client';
import { CLIENTS } from '../clients';
import { type Delivery, NO_CLIENT } from '../delivery';
import { isObject, name, object, text } from '../fields';
import type { AdapterContext, Json } from '../format';
import type { LogRecord, Origin, Span } from '../otlp-records';
import { decodeMessage, SIGNALS, type Signal } from './protobuf';
import { logOf, resourceOf, scopeOf, spanOf } from './values';

export type Encoding = 'json' | 'protobuf';

/** The client that takes whatever no other does. Its `owns` says nothing about a metric. */
const CATCH_ALL = CLIENTS.at(-1);

function decode(signal: Signal, encoding: Encoding, bytes: Buffer): Json {
  try {
    const request =
      encoding === 'json'
        ? JSON.parse(boundedJson(bytes).toString() || '{}')
        : decodeMessage(`${signal}Request`, boundedReader(bytes));
    if (isObject(request)) return request;
  } catch (error) {
    // Any other error is the parser's, whose message can quote the body.
    if (error instanceof TooLarge) throw error;
  }
  throw new UserError(`The body is not an OTLP ${signal} request in ${encoding === 'json' ? 'JSON' : 'protobuf'}.`);
}

function children(parent: Json, field: string): Json[] {
  const value = parent[field] ?? [];
  if (!Array.isArray(value)) throw new UserError(`The body is not an OTLP request: ${field} is not a list.`);
  return value.map(object);
}

/** Claude Code, Codex and Gemini CLI put the signed-in address on each record. The rest is `OTEL_RESOURCE_ATTRIBUTES`. */
function reportedBy({ attributes, resource }: LogRecord | Span, client: Client | undefined): string | null {
  // On a home-made agent's spans, the user is a customer of that agent.
  const signedIn = client === CATCH_ALL ? null : name(attributes['user.email']);
  return name(resource['user.email']) ?? signedIn ?? name(resource['enduser.id']);
}

function readRecord(
  contextOf: (record: LogRecord | Span) => AdapterContext,
  signal: Signal,
  client: Client | undefined,
  origin: Origin,
  record: Json,
): boolean {
  const adapter = client?.telemetry;
  if (signal === 'logs') {
    const log = logOf(origin, record);
    return adapter?.readLog?.(contextOf(log), log) ?? false;
  }
  if (signal === 'traces') {
    const span = spanOf(origin, record);
    return adapter?.readSpan?.(contextOf(span), span) ?? false;
  }
  // Metrics restate requests without their ids, so they only show that a client is sending.
  return client !== undefined && (client !== CATCH_ALL || text(record.name).startsWith('gen_ai.'));
}

/**
 * Hands each record of an export request to its client's adapter. Throws `UserError` if the body is undecodable.
 * With `byReport`, a record that names a person is theirs.
 */
export function readTelemetry(
  delivery: Delivery,
  signal: Signal,
  encoding: Encoding,
  bytes: Buffer,
  byReport = false,
): void {
  const { resources, scopes, records } = SIGNALS[signal];
  for (const resourceBlock of children(decode(signal, encoding, bytes), resources)) {
    const resource = resourceOf(resourceBlock);
    for (const scopeBlock of children(resourceBlock, scopes)) {
      const origin = { resource, scope: scopeOf(scopeBlock) };
      const client = CLIENTS.find(({ telemetry }) => telemetry?.owns(origin));
      const contextOf = (record: LogRecord | Span): AdapterContext =>
        byReport ? { ...delivery, person: reportedBy(record, client) ?? delivery.person } : delivery;
      for (const record of children(scopeBlock, records)) {
        delivery.take(client?.name ?? NO_CLIENT, signal, () => readRecord(contextOf, signal, client, origin, record));
      }
    }
  }
}

/** The body of a successful reply. Rejected records make it a partial success, which clients do not send again. */
export function exportResponse(signal: Signal, { rejected, firstRejection }: Delivery): object {
  if (rejected === 0) return {};
  return {
    partialSuccess: { [SIGNALS[signal].rejected]: String(rejected), errorMessage: `Rejected for ${firstRejection}.` },
  };
}
