import { randomUUID } from 'node:crypto';
import { CLIENTS } from '@/collectors/clients';
import { Delivery } from '@/collectors/delivery';
import { isObject } from '@/collectors/fields';
import { type Sender, Skip } from '@/collectors/format';
import { readHook } from '@/collectors/hooks';
import type { Signal } from '@/collectors/otlp/protobuf';
import { type Encoding, exportResponse, readTelemetry } from '@/collectors/otlp/read';
import { findRepository } from '@/collectors/runtime/repositories';
import type { FactSink } from '@/lib/core/batch';
import { UserError } from '@/lib/core/errors';
import { IngestQueue, QueueFull } from '@/lib/ingest/queue';
import { HttpError } from './http';

/** Takes what clients send as they work. Each method resolves only after its facts are committed. */
export class Receiver {
  readonly #queue: IngestQueue;
  readonly #sender: Sender;

  constructor(sink: FactSink, sender: Sender) {
    this.#queue = new IngestQueue((batch) => sink.ingest(batch));
    this.#sender = sender;
  }

  async #deliver(read: (delivery: Delivery) => void): Promise<Delivery> {
    const delivery = new Delivery({ ...this.#sender, findRepository });
    read(delivery);
    await this.#queue.submit(delivery.toBatch()).catch((error) => {
      throw error instanceof QueueFull ? new HttpError(429, 'The database is behind. Send it again shortly.') : error;
    });
    return delivery;
  }

  /** Gives the export response. */
  async telemetry(signal: Signal, encoding: Encoding, bytes: Buffer): Promise<object> {
    return exportResponse(signal, await this.#deliver((delivery) => readTelemetry(delivery, signal, encoding, bytes)));
  }

  /** A payload that cannot be used is counted, not refused: the client would show the user a failed hook. */
  async hook(clientName: string, payload: unknown): Promise<void> {
    const client = CLIENTS.find(({ name }) => name === clientName);
    if (!client?.hooks) throw new HttpError(404, `There are no hooks for ${clientName}.`);
    if (!isObject(payload)) throw new UserError('A hook payload is one JSON object.');
    const event = { id: randomUUID(), at: Date.now(), timed: false, payload: client.hooks.strip(payload) };
    await this.#deliver((delivery) => readHook(delivery, client, event));
  }

  /** Takes one record of raw usage, or a list. It fails only if none is good. */
  async usageRecords(body: unknown): Promise<object> {
    const client = CLIENTS.find(({ readUsageRecord }) => readUsageRecord);
    const records: unknown[] = Array.isArray(body) ? body : [body];
    const { rejected, firstRejection } = await this.#deliver((delivery) => {
      for (const record of records) {
        delivery.take(client?.name ?? '', 'api', () => {
          if (!isObject(record)) throw new Skip('a record that is not a JSON object');
          client?.readUsageRecord?.(delivery, record, Date.now());
        });
      }
    });
    const error = firstRejection && `Rejected for ${firstRejection}.`;
    if (error && rejected === records.length) throw new UserError(error);
    return { accepted: records.length - rejected, rejected, error };
  }
}
