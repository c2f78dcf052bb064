import type { AdapterContext, FileFormat, Json } from './format';
import type { LogRecord, Origin, Span } from './otlp-records';

/** Each `read` adds facts to the context, or throws `Skip` to reject that record alone. */
export interface TelemetryAdapter {
  owns(origin: Origin): boolean;
  /** Return whether the record is about agents, even if it adds no fact. The others are counted and dropped. */
  readLog?(context: AdapterContext, log: LogRecord): boolean;
  readSpan?(context: AdapterContext, span: Span): boolean;
}

/** One hook payload, stripped. */
export interface HookEvent {
  /** Made by us: payloads have none, and two real events can be identical. */
  id: string;
  at: number;
  /** Whether `at` was taken when the hook ran. Over HTTP it is only the time of arrival. */
  timed: boolean;
  payload: Json;
}

export interface HookAdapter {
  /** Keeps, by allow-list, what `read` needs. It runs inside the hook process, before anything is written. */
  strip(payload: Json): Json;
  read(context: AdapterContext, event: HookEvent): void;
}

/** The channels through which one client can be heard. */
export interface Client {
  /** Its value of the `client` dimension, and its name in the hook route. */
  name: string;
  files?: FileFormat;
  telemetry?: TelemetryAdapter;
  hooks?: HookAdapter;
  /** Reads one record posted to `/api/v1/requests`. `owner` keeps apart the sessions that it makes up for several senders. */
  readUsageRecord?(context: AdapterContext, record: Json, receivedAt: number, owner?: string): void;
}
