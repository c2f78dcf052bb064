import type { IncomingMessage, ServerResponse } from 'node:http';
import { UserError } from '@/lib/core/errors';

const MOST_BODY_BYTES = 64 * 2 ** 20;

export class HttpError extends UserError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  send(response, status, 'application/json', JSON.stringify(body));
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const refuseOver = (bytes: number): void => {
    if (bytes <= MOST_BODY_BYTES) return;
    throw new HttpError(413, `The body is over ${MOST_BODY_BYTES / 2 ** 20} MiB. Send it in smaller parts.`);
  };
  refuseOver(Number(request.headers['content-length'] ?? 0));
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    refuseOver(bytes);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new UserError('The body is not valid JSON.');
  }
}
