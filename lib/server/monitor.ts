// What one serving process tells its operator: whether it is ready, its metrics, and a log line per request.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobRun } from '@/lib/feature/jobs';
import type { Service } from '@/lib/service/service';
import { HttpError } from './http';
import type { Metrics } from './metrics';

const DATABASE_PATIENCE_MS = 5000;
/** As nginx writes it. */
const CALLER_LEFT = 499;

/** It leaves out the query, which can hold a secret. */
export interface AnsweredRequest {
  method: string;
  path: string;
  route: string;
  status: number;
  ms: number;
}

type RouteNamer = (method: string, path: string) => string;

export class Monitor {
  stopping = false;
  readonly #logRequest: ((request: AnsweredRequest) => void) | undefined;
  /** Made at the first scrape. Until then nothing is loaded or counted. */
  #metrics: Metrics | undefined;

  constructor(logRequest?: (request: AnsweredRequest) => void) {
    this.#logRequest = logRequest;
  }

  watch({ method = '', url = '' }: IncomingMessage, response: ServerResponse, routeOf: RouteNamer): void {
    if (!this.#metrics && !this.#logRequest) return;
    const since = performance.now();
    response.once('close', () => {
      const [path = ''] = url.startsWith('/') ? url.split(/[?#]/) : [];
      const [route, ms] = [routeOf(method, path), performance.now() - since];
      const status = response.headersSent ? response.statusCode : CALLER_LEFT;
      this.#metrics?.requests.observe({ route, status }, ms / 1000);
      this.#logRequest?.({ method, path, route, status, ms: Math.round(ms) });
    });
  }

  ran({ name, ms, failed }: JobRun): void {
    this.#metrics?.jobs.observe({ task: name, outcome: failed ? 'failed' : 'ok' }, ms / 1000);
  }

  /** The same service, counting what it commits. */
  observe(service: Service): Service {
    const ingest: Service['ingest'] = async (batch, ...more) => {
      await service.ingest(batch, ...more);
      if (!this.#metrics) return;
      for (const [kind, facts] of Object.entries(batch.facts)) this.#metrics.facts.inc({ kind }, facts.length);
    };
    return { ...service, ingest };
  }

  /** Anybody may ask, so the refusal does not quote the database. */
  async checkReady(service: Service): Promise<void> {
    if (this.stopping) throw new HttpError(503, 'The server is stopping.');
    const late = sleep(DATABASE_PATIENCE_MS, false, { ref: false });
    const answered = await Promise.race([service.ping().then(() => true), late]).catch(() => false);
    if (!answered) throw new HttpError(503, 'The database does not answer.');
  }

  async scrape(service: Service): Promise<string> {
    const { Metrics } = await import('./metrics');
    this.#metrics ??= new Metrics();
    return this.#metrics.render(await service.backlog());
  }
}
