// OTLP records, the same whichever encoding they came in.
import type { Json } from './format';

/** Who sent a record. Attribute values are plain JSON: every `intValue` is a number, and bytes are left out. */
export interface Origin {
  resource: Json;
  scope: { name: string; version: string };
}

export interface LogRecord extends Origin {
  /** Epoch milliseconds: the record's time, or else when it was observed. Null when neither is possible. */
  at: number | null;
  eventName: string;
  body: unknown;
  attributes: Json;
}

export interface Span extends Origin {
  /** Lower-case hex. `parentSpanId` is empty for a root. */
  traceId: string;
  spanId: string;
  parentSpanId: string;
  name: string;
  startedAt: number | null;
  endedAt: number | null;
  /** Its status code is `ERROR`. */
  failed: boolean;
  attributes: Json;
}
