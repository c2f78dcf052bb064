import type { Tracer } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { core, tracing } from '@opentelemetry/sdk-node';

/** Also how long a collector that is down can hold up the end of the process. */
export const EXPORT_TIMEOUT_MS = 2000;
export const MOST_WAITING_SPANS = 10_000;

export interface Destination {
  url: URL;
  headers?: Record<string, string>;
  resource: Record<string, string>;
  scope: string;
  /** Hears of each batch: with the error, if it was not delivered. */
  onExport(spans: tracing.ReadableSpan[], error?: Error): void;
}

export interface PrivateTracer {
  tracer: Tracer;
  /** Puts a span that has ended back in the queue. */
  requeue(span: tracing.ReadableSpan): void;
  /** Never rejects. */
  flush(): Promise<void>;
}

/** The SDK reads these as it is built. They are meant for other exporters, and can hold another service's keys. */
function withoutOtelVariables<Result>(build: () => Result): Result {
  const hidden = Object.entries(process.env).filter(([name]) => /^OTEL_/i.test(name));
  for (const [name] of hidden) delete process.env[name];
  try {
    return build();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}

function reportingExporter({ url, headers, onExport }: Destination): Required<tracing.SpanExporter> {
  const exporter = new OTLPTraceExporter({ url: url.href, headers, timeoutMillis: EXPORT_TIMEOUT_MS });
  return {
    export: (spans, done) =>
      exporter.export(spans, ({ code, error }) => {
        const delivered = code === core.ExportResultCode.SUCCESS;
        onExport(spans, delivered ? undefined : (error ?? new Error('The export failed.')));
        // A failure would go on to the global error handler, which is not ours.
        done({ code: core.ExportResultCode.SUCCESS });
      }),
    forceFlush: () => exporter.forceFlush(),
    shutdown: () => exporter.shutdown(),
  };
}

/**
 * A tracer that is registered nowhere. `NodeSDK.start` would take the global provider, context and propagator, and
 * with them the spans of every library in the process.
 */
export function privateTracer(destination: Destination): PrivateTracer {
  return withoutOtelVariables(() => {
    const exporter = reportingExporter(destination);
    const batching = { scheduledDelayMillis: 1000, maxQueueSize: MOST_WAITING_SPANS };
    const queue = new tracing.BatchSpanProcessor(exporter, batching);
    const provider = new tracing.BasicTracerProvider({
      resource: resourceFromAttributes(destination.resource),
      spanProcessors: [queue],
    });
    return {
      tracer: provider.getTracer(destination.scope),
      requeue: (span) => queue.onEnd(span),
      // The provider waits only for the batches that this call starts.
      flush: async () => void (await Promise.allSettled([provider.forceFlush(), exporter.forceFlush()])),
    };
  });
}
