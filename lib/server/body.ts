import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { boundedJson } from '@/collectors/body-parts';
import type { Right } from '@/lib/core/access';
import { rightForRoute } from '@/lib/core/access-rules';
import { errorCode, TooLarge, UserError } from '@/lib/core/errors';
import { HttpError, Throttled } from './http';

export const MOST_BODY_BYTES = 64 * 2 ** 20;
/** Across all requests, so that many large bodies at once cannot exhaust memory. */
const MOST_HELD_BYTES = 4 * MOST_BODY_BYTES;

const MOST_SETTING_BYTES = 2 ** 20;
const BULK_RIGHTS: Right[] = ['receive', 'collect', 'operate'];

/** Only the routes through which data comes in take a large body. The key is `METHOD name`. */
export const bodyLimitOf = (key: string): number =>
  BULK_RIGHTS.includes(rightForRoute(key)) || key === 'POST bill-exports' ? MOST_BODY_BYTES : MOST_SETTING_BYTES;

let heldBytes = 0;
const meters = new WeakMap<IncomingMessage, Meter>();

/** Told of each part of a body as it is read. It throws to stop the reading. */
export type Meter = (bytes: number) => void;

export function meterBody(request: IncomingMessage, meter: Meter): void {
  meters.set(request, meter);
}

function refuseOver(most: number, bytes: number): void {
  if (bytes <= most) return;
  const limit = most < 2 ** 20 ? `${most / 2 ** 10} KiB` : `${most / 2 ** 20} MiB`;
  throw new TooLarge(`The body is over ${limit}. Send it in smaller parts.`);
}

async function collect(source: AsyncIterable<Buffer>, most: number, meter?: Meter): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of source) {
      bytes += chunk.length;
      heldBytes += chunk.length;
      refuseOver(most, bytes);
      meter?.(chunk.length);
      if (heldBytes > MOST_HELD_BYTES) throw new Throttled('Too much is arriving at once.');
      chunks.push(chunk);
    }
    return chunks;
  } finally {
    heldBytes -= bytes;
  }
}

/** The whole body, unzipped. Reading stops as soon as either form passes the limit. */
export async function readBody(request: IncomingMessage, most = MOST_BODY_BYTES): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding !== 'identity' && encoding !== 'gzip') throw new HttpError(415, 'Send the body plain or with gzip.');
  refuseOver(most, Number(request.headers['content-length'] ?? 0));
  const meter = meters.get(request);
  const sent = await collect(request.iterator({ destroyOnReturn: false }), most, meter);
  if (encoding === 'identity' || sent.length === 0) return Buffer.concat(sent);
  try {
    return Buffer.concat(await collect(Readable.from(sent).pipe(createGunzip({ chunkSize: 2 ** 16 })), most, meter));
  } catch (error) {
    throw errorCode(error)?.startsWith('Z_') ? new UserError('The body is not valid gzip.') : error;
  }
}

export async function readJson(request: IncomingMessage, most?: number): Promise<unknown> {
  const body = boundedJson(await readBody(request, most));
  try {
    // A decoder drops a byte-order mark, which PowerShell likes to send.
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new UserError('The body is not valid JSON.');
  }
}
