import { type Attributes, ROOT_CONTEXT, type Span, trace } from '@opentelemetry/api';
import type { tracing } from '@opentelemetry/sdk-node';
import { exportNow } from './last-export';
import { type Destination, MOST_WAITING_SPANS, type PrivateTracer, privateTracer } from './private-tracer';

/** The SDK's spans are both. */
type HeldSpan = Span & tracing.ReadableSpan;

/** Those with spans in hand. One listener serves them all, however many meters a program makes. */
const busy = new Set<Outbox>();

function emptyAll(): void {
  for (const outbox of busy) outbox.empty();
}

/** Starts spans, and holds each until it is delivered. Sending one twice is harmless: the server counts it once. */
export class Outbox {
  readonly #undelivered = new Set<HeldSpan>();
  readonly #bounced = new Set<HeldSpan>();
  readonly #destination: Destination;
  readonly #sender: PrivateTracer;
  readonly #onFailure: () => void;

  constructor(destination: Omit<Destination, 'onExport'>, onFailure: () => void) {
    this.#onFailure = onFailure;
    this.#destination = { ...destination, onExport: (spans, error) => this.#exported(spans as HeldSpan[], error) };
    this.#sender = privateTracer(this.#destination);
    if (!process.listeners('exit').includes(emptyAll)) process.on('exit', emptyAll);
  }

  start(name: string, attributes: Attributes, parent?: Span): Span {
    const context = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    const span = this.#sender.tracer.startSpan(name, { attributes }, context);
    this.#undelivered.add(span as HeldSpan);
    busy.add(this);
    for (const oldest of this.#undelivered) {
      if (this.#undelivered.size <= MOST_WAITING_SPANS) break;
      this.#forget(oldest);
    }
    return span;
  }

  flush(): Promise<void> {
    this.#retry();
    return this.#sender.flush();
  }

  /** At exit. It ends what is still running, because an agent's span is what ties its requests to their session. */
  empty(): void {
    try {
      const spans = [...this.#undelivered];
      for (const span of spans) if (!span.ended) span.setAttribute('error.type', 'Cancelled').end();
      if (!exportNow(this.#destination, spans)) this.#onFailure();
    } catch {
      this.#onFailure();
    }
  }

  #exported(spans: HeldSpan[], error?: Error): void {
    for (const span of spans) {
      if (!error) this.#forget(span);
      else if (this.#undelivered.has(span)) this.#bounced.add(span);
    }
    // Only once the server is back, so that retries never keep the program alive.
    if (error) this.#onFailure();
    else this.#retry();
  }

  #retry(): void {
    const bounced = [...this.#bounced];
    this.#bounced.clear();
    for (const span of bounced) this.#sender.requeue(span);
  }

  #forget(span: HeldSpan): void {
    this.#undelivered.delete(span);
    this.#bounced.delete(span);
    if (this.#undelivered.size === 0) busy.delete(this);
  }
}
