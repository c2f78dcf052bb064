// The fields of OTLP's messages that are read, by their numbers. All others are skipped as unknown, unparsed.
import protobuf from 'protobufjs/light.js';
import { TooLarge } from '@/lib/core/errors';

type Fields = Record<string, [id: number, type: string, rule?: 'repeated']>;

const message = (fields: Fields): protobuf.IType => ({
  fields: Object.fromEntries(Object.entries(fields).map(([name, [id, type, rule]]) => [name, { id, type, rule }])),
});

const ANY_VALUE: Fields = {
  stringValue: [1, 'string'],
  boolValue: [2, 'bool'],
  intValue: [3, 'int64'],
  doubleValue: [4, 'double'],
  arrayValue: [5, 'ArrayValue'],
  kvlistValue: [6, 'KeyValueList'],
};

/** Each signal's names for its three levels, which are also its keys in JSON. */
export const SIGNALS = {
  logs: { resources: 'resourceLogs', scopes: 'scopeLogs', records: 'logRecords', rejected: 'rejectedLogRecords' },
  traces: { resources: 'resourceSpans', scopes: 'scopeSpans', records: 'spans', rejected: 'rejectedSpans' },
  metrics: { resources: 'resourceMetrics', scopes: 'scopeMetrics', records: 'metrics', rejected: 'rejectedDataPoints' },
} as const;
export type Signal = keyof typeof SIGNALS;

const RECORDS: Record<Signal, Fields> = {
  logs: {
    timeUnixNano: [1, 'fixed64'],
    body: [5, 'AnyValue'],
    attributes: [6, 'KeyValue', 'repeated'],
    observedTimeUnixNano: [11, 'fixed64'],
    eventName: [12, 'string'],
  },
  traces: {
    traceId: [1, 'bytes'],
    spanId: [2, 'bytes'],
    parentSpanId: [4, 'bytes'],
    name: [5, 'string'],
    startTimeUnixNano: [7, 'fixed64'],
    endTimeUnixNano: [8, 'fixed64'],
    attributes: [9, 'KeyValue', 'repeated'],
    status: [15, 'SpanStatus'],
  },
  metrics: { name: [1, 'string'] },
};

const envelopes = Object.entries(SIGNALS).flatMap(([signal, { resources, scopes, records, rejected }]) => [
  [`${signal}Request`, message({ [resources]: [1, `${signal}Resource`, 'repeated'] })],
  [`${signal}Resource`, message({ resource: [1, 'Resource'], [scopes]: [2, `${signal}Scope`, 'repeated'] })],
  [`${signal}Scope`, message({ scope: [1, 'Scope'], [records]: [2, `${signal}Record`, 'repeated'] })],
  [`${signal}Record`, message(RECORDS[signal as Signal])],
  [`${signal}Response`, message({ partialSuccess: [1, `${signal}Partial`] })],
  [`${signal}Partial`, message({ [rejected]: [1, 'int64'], errorMessage: [2, 'string'] })],
]);

const root = protobuf.Root.fromJSON({
  nested: {
    ...Object.fromEntries(envelopes),
    // A oneof, whose decoder would delete every other field for each value. This edition too keeps a zero or ''.
    AnyValue: { ...message(ANY_VALUE), edition: '2023' },
    ArrayValue: message({ values: [1, 'AnyValue', 'repeated'] }),
    KeyValueList: message({ values: [1, 'KeyValue', 'repeated'] }),
    KeyValue: message({ key: [1, 'string'], value: [2, 'AnyValue'] }),
    Resource: message({ attributes: [1, 'KeyValue', 'repeated'] }),
    Scope: message({ name: [1, 'string'], version: [2, 'string'] }),
    SpanStatus: message({ code: [3, 'int32'] }),
    Status: message({ code: [1, 'int32'], message: [2, 'string'] }),
  },
});

export type MessageName = `${Signal}${'Request' | 'Response'}` | 'Status';

export function decodeMessage(name: MessageName, bytes: Uint8Array | protobuf.Reader): object {
  try {
    return root.lookupType(name).decode(bytes);
  } catch (error) {
    if ((error as Error).message !== 'max depth exceeded') throw error;
    throw new TooLarge(`The request is nested over ${protobuf.util.recursionLimit} deep. Flatten it.`);
  }
}

export function encodeMessage(name: MessageName, value: object): Uint8Array {
  const type = root.lookupType(name);
  return type.encode(type.fromObject(value)).finish();
}
