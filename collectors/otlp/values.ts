// JSON and protobuf decode to the same shapes, except for how they spell 64-bit numbers and ids.
import { isObject, list, numeric, object, text, time } from '../fields';
import type { Json } from '../format';
import type { LogRecord, Origin, Span } from '../otlp-records';

/** Deeper values are dropped. Nothing that is read lies deeper than two levels. */
const MOST_DEPTH = 16;
const STATUS_ERROR: unknown[] = [2, 'STATUS_CODE_ERROR'];

/** A number or a string in JSON, two halves from protobuf. */
function wholeNumber(value: unknown): unknown {
  if (!isObject(value) || typeof value.high !== 'number' || typeof value.low !== 'number') return numeric(value);
  return value.high * 2 ** 32 + (value.low >>> 0);
}

function millisecondsOf(nanoseconds: unknown): number | null {
  const value = wholeNumber(nanoseconds);
  // Rounded through microseconds, since a double cannot hold nanoseconds and may fall just short of a millisecond.
  return typeof value === 'number' ? time(Math.round(value / 1e3) / 1e3) : null;
}

function plainValue(wrapped: unknown, depth: number): unknown {
  const value = object(wrapped);
  const has = (field: string): boolean => Object.hasOwn(value, field);
  if (has('stringValue')) return value.stringValue;
  if (has('intValue')) return wholeNumber(value.intValue);
  if (has('doubleValue')) return numeric(value.doubleValue);
  if (has('boolValue')) return value.boolValue;
  if (depth >= MOST_DEPTH) return undefined;
  if (has('arrayValue')) return list(object(value.arrayValue).values).map((item) => plainValue(item, depth + 1));
  return has('kvlistValue') ? attributesOf(object(value.kvlistValue).values, depth + 1) : undefined;
}

function attributesOf(pairs: unknown, depth = 0): Json {
  // No prototype, so that a key such as `constructor` is only ever the sender's.
  const attributes: Json = Object.create(null);
  for (const pair of list(pairs)) attributes[text(object(pair).key)] = plainValue(object(pair).value, depth);
  return attributes;
}

function hexId(id: unknown): string {
  const hex = id instanceof Uint8Array ? Buffer.from(id).toString('hex') : text(id).toLowerCase();
  return /^[0-9a-f]{1,32}$/.test(hex) && /[^0]/.test(hex) ? hex : '';
}

export function resourceOf(block: Json): Json {
  return attributesOf(object(block.resource).attributes);
}

export function scopeOf(block: Json): Origin['scope'] {
  const scope = object(block.scope);
  return { name: text(scope.name), version: text(scope.version) };
}

export function logOf({ resource, scope }: Origin, record: Json): LogRecord {
  // Codex leaves the first at zero. Any other impossible time is a fault, not a reason to use the second.
  const stamp = wholeNumber(record.timeUnixNano) ? record.timeUnixNano : record.observedTimeUnixNano;
  return {
    resource,
    scope,
    at: millisecondsOf(stamp),
    eventName: text(record.eventName),
    body: plainValue(record.body, 0),
    attributes: attributesOf(record.attributes),
  };
}

export function spanOf({ resource, scope }: Origin, record: Json): Span {
  return {
    resource,
    scope,
    traceId: hexId(record.traceId),
    spanId: hexId(record.spanId),
    parentSpanId: hexId(record.parentSpanId),
    name: text(record.name),
    startedAt: millisecondsOf(record.startTimeUnixNano),
    endedAt: millisecondsOf(record.endTimeUnixNano),
    failed: STATUS_ERROR.includes(object(record.status).code),
    attributes: attributesOf(record.attributes),
  };
}
