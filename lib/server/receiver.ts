import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { CLIENTS } from '@/collectors/clients';
import type { Delivery } from '@/collectors/delivery';
import { isObject, name } from '@/collectors/fields';
import { type Sender, Skip } from '@/collectors/format';
import { readHook } from '@/collectors/hooks';
import type { Signal } from '@/collectors/otlp/protobuf';
import type { Encoding } from '@/collectors/otlp/read';
import type { Principal } from '@/lib/core/access';
import type { Batch } from '@/lib/core/batch';
import { UserError } from '@/lib/core/errors';
import { type Uploader, uploaderOf } from '@/lib/identity/uploader';
import { IngestQueue, QueueFull } from '@/lib/ingest/queue';
import type { Service } from '@/lib/service/service';
import { HttpError, Throttled } from './http';
import { deliveryFrom, readExport } from './telemetry-export';

/** Hook payloads name nobody, so with a shared key this header can. */
export const PERSON_HEADER = 'x-harnessmeter-person';

/** Takes what clients send as they work. Each method resolves only after its facts are committed. */
export class Receiver {
  readonly #queue: IngestQueue;
  readonly #sender: Sender;
  readonly #uploader: Uploader | undefined;

  constructor(sink: Pick<Service, 'ingest'> | IngestQueue, sender: Sender, uploader?: Uploader) {
    this.#queue = sink instanceof IngestQueue ? sink : new IngestQueue((batch, from) => sink.ingest(batch, from));
    this.#sender = sender;
    this.#uploader = uploader;
  }

  /** The receiver for one caller. Only what comes without a key is this machine's own. */
  from(principal: Principal, headers: IncomingHttpHeaders): Receiver {
    const uploader = uploaderOf(principal);
    if (!uploader) return this;
    return new Receiver(this.#queue, { person: uploader.person ?? name(headers[PERSON_HEADER]) }, uploader);
  }

  /** Takes facts that are made already. */
  upload(batch: Batch, uploader: Uploader | undefined): Promise<void> {
    return this.#queue.submit(batch, uploader).catch((error) => {
      throw error instanceof QueueFull ? new Throttled('The database is behind.') : error;
    });
  }

  async #deliver(read: (delivery: Delivery) => void): Promise<Delivery> {
    const delivery = deliveryFrom(this.#sender, Boolean(this.#uploader));
    read(delivery);
    await this.upload(delivery.toBatch(), this.#uploader);
    return delivery;
  }

  /** Gives the export response. */
  async telemetry(signal: Signal, encoding: Encoding, bytes: Buffer): Promise<object> {
    const [sender, isRemote, byReport] = [this.#sender, Boolean(this.#uploader), this.#uploader?.person === null];
    const { batch, response } = await readExport({ signal, encoding, bytes, sender, isRemote, byReport });
    await this.upload(batch, this.#uploader);
    return response;
  }

  /** A payload that cannot be used is counted, not refused: the client would show the user a failed hook. */
  async hook(clientName: string, payload: unknown): Promise<void> {
    const client = CLIENTS.find((each) => each.name === clientName);
    if (!client?.hooks) throw new HttpError(404, `There are no hooks for ${clientName}.`);
    if (!isObject(payload)) throw new UserError('A hook payload is one JSON object.');
    const event = { id: randomUUID(), at: Date.now(), timed: false, payload: client.hooks.strip(payload) };
    await this.#deliver((delivery) => readHook(delivery, client, event));
  }

  /** Takes one record of raw usage, or a list. It fails only if none is good. */
  async usageRecords(body: unknown): Promise<{ accepted: number; rejected: number; error?: string }> {
    const client = CLIENTS.find(({ readUsageRecord }) => readUsageRecord);
    const records: unknown[] = Array.isArray(body) ? body : [body];
    const owner = this.#uploader && (this.#sender.person ?? this.#uploader.key.name);
    const { rejected, firstRejection } = await this.#deliver((delivery) => {
      for (const record of records) {
        delivery.take(client?.name ?? '', 'api', () => {
          if (!isObject(record)) throw new Skip('a record that is not a JSON object');
          client?.readUsageRecord?.(delivery, record, Date.now(), owner);
        });
      }
    });
    const error = firstRejection && `Rejected for ${firstRejection}.`;
    if (error && rejected === records.length) throw new UserError(error);
    return { accepted: records.length - rejected, rejected, error };
  }
}
