// Takes the clients' telemetry on loopback, so that it is stripped and held to the approved projects before it leaves.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import path from 'node:path';
import { Delivery } from '@/collectors/delivery';
import { object, text } from '@/collectors/fields';
import type { Sender } from '@/collectors/format';
import { CLIENT as HOME_MADE } from '@/collectors/genai/places';
import type { Signal } from '@/collectors/otlp/protobuf';
import { type Encoding, exportResponse, readTelemetry } from '@/collectors/otlp/read';
import { findRepository } from '@/collectors/repositories';
import { describeError } from '@/lib/core/errors';
import { isLoopback } from '@/lib/core/hosts';
import type { Upload } from '@/lib/core/protocol';
import { HttpError, statusOf } from '@/lib/server/http';
import { answerOtlp, OTLP_PREFIX, replyWithStatus } from '@/lib/server/otlp-http';
import { readJson } from './stored';

const COPY_MS = 10_000;

export interface Receiving {
  dataFolder: string;
  port: number;
  sender: Sender;
  keep(upload: Upload): void;
}

/** A client has one endpoint, so a `serve` on this data folder gets its copy from us. */
function copyToLocalServer(dataFolder: string, signal: Signal, encoding: Encoding, bytes: Buffer): void {
  const url = text(object(object(readJson(path.join(dataFolder, 'holder.json'))).server).url);
  if (!URL.canParse(url) || !isLoopback(new URL(url).hostname)) return;
  const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
  const options = { method: 'POST', headers, agent: false, signal: AbortSignal.timeout(COPY_MS) };
  request(url + OTLP_PREFIX + signal, options, (response) => response.resume())
    .on('error', () => {})
    .end(bytes);
}

export async function listenForTelemetry({ dataFolder, port, sender, keep }: Receiving): Promise<Server> {
  async function telemetry(signal: Signal, encoding: Encoding, bytes: Buffer): Promise<object> {
    const delivery = new Delivery({ ...sender, findRepository });
    readTelemetry(delivery, signal, encoding, bytes);
    const batch = delivery.toBatch();
    // Other programs inherit the clients' variables. They have no folder that could be approved.
    if (batch.facts.sessions.some(({ client }) => client !== HOME_MADE)) keep(batch);
    copyToLocalServer(dataFolder, signal, encoding, bytes);
    return exportResponse(signal, delivery);
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '', headers } = incoming;
    if (headers.origin !== undefined) throw new HttpError(403, 'A web page may not write here.');
    if (!url.startsWith(OTLP_PREFIX)) throw new HttpError(404, "This is Harnessmeter's collector. It takes only OTLP.");
    await answerOtlp(incoming, response, new URL(`http://localhost${url}`), { telemetry });
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => {
      incoming.resume();
      replyWithStatus(response, statusOf(error), describeError(error));
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
