// After `process.exit()` or an uncaught error the event loop does not turn again, so the SDK cannot send what is left.
// A worker thread has a loop of its own, and this thread can block until it is done.
import { Worker } from 'node:worker_threads';
import type { Attributes, HrTime } from '@opentelemetry/api';
import type { tracing } from '@opentelemetry/sdk-node';
import { type Destination, EXPORT_TIMEOUT_MS } from './private-tracer';

const POST = `import('node:worker_threads').then(async ({ workerData: { url, request, status } }) => {
  const reply = await fetch(url, request).catch(() => null);
  Atomics.store(status, 0, reply?.status ?? -1);
  Atomics.notify(status, 0);
});`;

const nanoseconds = ([seconds, nanos]: HrTime): string => `${seconds}${String(nanos).padStart(9, '0')}`;

/** Every attribute of ours is a string. */
const pairs = (attributes: Attributes): object[] =>
  Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } }));

function encode({ resource, scope }: Destination, finished: tracing.ReadableSpan[]): string {
  const spans = finished.map((span) => ({
    traceId: span.spanContext().traceId,
    spanId: span.spanContext().spanId,
    parentSpanId: span.parentSpanContext?.spanId,
    name: span.name,
    startTimeUnixNano: nanoseconds(span.startTime),
    endTimeUnixNano: nanoseconds(span.endTime),
    status: { code: span.status.code },
    attributes: pairs(span.attributes),
  }));
  const scopeSpans = [{ scope: { name: scope }, spans }];
  return JSON.stringify({ resourceSpans: [{ resource: { attributes: pairs(resource) }, scopeSpans }] });
}

/** Blocks until the spans are sent or the time is up, and says whether they were taken. */
export function exportNow(destination: Destination, spans: tracing.ReadableSpan[]): boolean {
  const headers = { ...destination.headers, 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body: encode(destination, spans) };
  const status = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { url: destination.url.href, request, status };
  // The program's own preloads must not run again.
  new Worker(POST, { eval: true, workerData, execArgv: [], env: { NODE_OPTIONS: '' } }).unref();
  Atomics.wait(status, 0, 0, EXPORT_TIMEOUT_MS);
  return Atomics.load(status, 0) === 200;
}
