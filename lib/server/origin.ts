import type { IncomingMessage } from 'node:http';
import { HttpError } from './http';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Stops a web page elsewhere from reaching this server through the user's browser. */
export function checkOrigin({ headers, method }: IncomingMessage): void {
  // A foreign name here means DNS rebinding. Any port will do, since a tunnel can change it.
  const host = headers.host ?? '';
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    throw new HttpError(403, 'This server answers only to localhost. Open it as 127.0.0.1 or localhost.');
  }
  if (method === 'GET' || method === 'HEAD') return;
  const site = headers['sec-fetch-site'] ?? 'none';
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${host}`;
  if (foreignOrigin || (site !== 'none' && site !== 'same-origin')) {
    throw new HttpError(403, 'A page from another origin may not write here.');
  }
}
