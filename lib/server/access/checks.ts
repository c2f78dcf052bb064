import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { may, type Principal, type Right } from '@/lib/core/access';
import { Forbidden } from '@/lib/core/errors';
import { HttpError } from '../http';
import type { Caller, Gate } from './gate';

export const NEEDED: Record<Right, string> = {
  open: 'nothing',
  receive: 'an ingest key of a member or an admin, or a shared one',
  collect: 'an ingest key of a member or an admin, or a shared one',
  read: 'a login or a read key',
  account: 'a login',
  act: 'the member or admin role',
  admin: 'the admin role',
  operate: "the data folder's token",
};

export const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function isSecret(candidate: string | null | undefined, secret: string): boolean {
  return timingSafeEqual(digest(candidate ?? ''), digest(secret));
}

export const bearerOf = ({ headers }: Caller): string | undefined =>
  headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1];

export const isKnown = ({ user, key, rights }: Principal): boolean =>
  Boolean(user ?? key) || rights.includes('operate');

export function demand(gate: Gate, principal: Principal, right: Right): void {
  if (may(principal, right)) return;
  throw isKnown(principal) ? new Forbidden(`This needs ${NEEDED[right]}.`) : new HttpError(401, gate.howToSignIn);
}

export function refuseForeignWrite({ headers, method }: IncomingMessage, ownOrigins: string[]): void {
  if (method === 'GET' || method === 'HEAD') return;
  const site = headers['sec-fetch-site'] ?? 'none';
  const foreignOrigin = headers.origin !== undefined && !ownOrigins.includes(headers.origin);
  if (foreignOrigin || (site !== 'none' && site !== 'same-origin')) {
    throw new HttpError(403, 'A page from another origin may not write here.');
  }
}
