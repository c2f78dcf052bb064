import type { IncomingMessage, ServerResponse } from 'node:http';
import { encodeMessage, type MessageName, SIGNALS, type Signal } from '@/collectors/otlp/protobuf';
import { readBody } from './body';
import { HttpError, sendJson } from './http';
import type { Receiver } from './receiver';

export const OTLP_PREFIX = '/v1/';
export const PROTOBUF = 'application/x-protobuf';
const [INVALID_ARGUMENT, PERMISSION_DENIED, UNAVAILABLE, UNAUTHENTICATED] = [3, 7, 14, 16];
const RPC_CODES: Record<number, number> = {
  401: UNAUTHENTICATED,
  403: PERMISSION_DENIED,
  429: UNAVAILABLE,
  503: UNAVAILABLE,
};

const mediaType = ({ headers }: IncomingMessage): string =>
  headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';

/** A reply is in the encoding of its request. */
function reply(response: ServerResponse, status: number, name: MessageName, body: object): void {
  if (mediaType(response.req) !== PROTOBUF) sendJson(response, status, body);
  else response.writeHead(status, { 'content-type': PROTOBUF }).end(encodeMessage(name, body));
}

export function rpcCodeOf(httpStatus: number): number {
  return RPC_CODES[httpStatus] ?? INVALID_ARGUMENT;
}

export function replyWithStatus(response: ServerResponse, status: number, message: string): void {
  reply(response, status, 'Status', { code: rpcCodeOf(status), message });
}

export async function answerOtlp(
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  receiver: Pick<Receiver, 'telemetry'>,
): Promise<void> {
  const signal = url.pathname.slice(OTLP_PREFIX.length) as Signal;
  if (!Object.hasOwn(SIGNALS, signal)) throw new HttpError(404, 'OTLP goes to /v1/logs, /v1/traces or /v1/metrics.');
  if (request.method !== 'POST') {
    response.setHeader('allow', 'POST');
    throw new HttpError(405, 'OTLP is sent with POST.');
  }
  const type = mediaType(request);
  if (type !== PROTOBUF && type !== 'application/json') {
    throw new HttpError(415, `Send application/json or ${PROTOBUF}. For gRPC, start the server with --grpc-port.`);
  }
  const answer = await receiver.telemetry(signal, type === PROTOBUF ? 'protobuf' : 'json', await readBody(request));
  reply(response, 200, `${signal}Response`, answer);
}
