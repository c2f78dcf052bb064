// A commit takes many trips to the database, and each would wait for the main thread to finish reading a body.
// So under load, exports are read on another thread while the ones before them are committed.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { Delivery } from '@/collectors/delivery';
import type { Sender } from '@/collectors/format';
import type { Signal } from '@/collectors/otlp/protobuf';
import { type Encoding, exportResponse, readTelemetry } from '@/collectors/otlp/read';
import { findRepository } from '@/collectors/repositories';
import type { Batch } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { TooLarge, UserError } from '@/lib/core/errors';
import { packageFile } from '@/lib/core/package-files';

/** Less is read in a millisecond or two, so one person's telemetry seldom starts the thread. */
const WORKER_FROM_BYTES = 2 ** 17;
/** Past this the main thread reads too, which holds the senders back and so bounds memory. */
const MOST_WAITING_BYTES = 2 ** 24;

export interface Export {
  signal: Signal;
  encoding: Encoding;
  bytes: Uint8Array;
  sender: Sender;
  isRemote: boolean;
  byReport: boolean;
}

interface Read {
  batch: Batch;
  response: object;
}

/** A `Read` travels as JSON, which is quicker than cloning its many small objects. */
export type Reply = { json: string } | { refusal: string; tooLarge: boolean } | { fault: unknown };

/** Another machine's paths say nothing about this one's disk. */
export function deliveryFrom(sender: Sender, isRemote: boolean): Delivery {
  return new Delivery({ ...sender, findRepository: isRemote ? () => null : findRepository });
}

export function readHere({ signal, encoding, bytes, sender, isRemote, byReport }: Export): Read {
  const delivery = deliveryFrom(sender, isRemote);
  readTelemetry(delivery, signal, encoding, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), byReport);
  return { batch: delivery.toBatch(), response: exportResponse(signal, delivery) };
}

/** In the order in which the thread answers. */
const waiting: { size: number; resolve(reply: Reply): void; reject(error: unknown): void }[] = [];
let worker: Worker | undefined;

function startWorker(): Worker {
  // V8 may take protobuf's messages for long-lived, since they last a whole body. Reading then takes twice as long.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const started = new Worker(packageFile('dist', 'telemetry-worker.js'));
  started.on('message', (reply: Reply) => {
    waiting.shift()?.resolve(reply);
    if (waiting.length === 0) started.unref();
  });
  let cause: unknown;
  started.on('error', (error) => {
    cause = error;
  });
  // Its last replies can come after its error, and must not be taken for the next thread's.
  return started.on('exit', () => {
    worker = undefined;
    for (const { reject } of waiting.splice(0)) reject(new Error('The thread that reads telemetry ended.', { cause }));
  });
}

export async function readInWorker(sent: Export): Promise<Read> {
  const bytes = new Uint8Array(sent.bytes);
  const reply = await new Promise<Reply>((resolve, reject) => {
    worker ??= startWorker();
    worker.ref();
    worker.postMessage({ ...sent, bytes }, [bytes.buffer]);
    waiting.push({ size: sent.bytes.length, resolve, reject });
  });
  if ('fault' in reply) throw reply.fault;
  if ('refusal' in reply) throw new (reply.tooLarge ? TooLarge : UserError)(reply.refusal);
  return JSON.parse(reply.json);
}

export async function readExport(sent: Export): Promise<Read> {
  const { length } = sent.bytes;
  const hasRoom = length + sumOf(waiting, ({ size }) => size) <= MOST_WAITING_BYTES;
  return length >= WORKER_FROM_BYTES && hasRoom ? readInWorker(sent) : readHere(sent);
}
