import { hostname } from 'node:os';
import type { Mode } from '@/lib/core/access';
import { UserError } from '@/lib/core/errors';
import { httpUrl, isLoopback } from '@/lib/core/hosts';

const EVERY_ADDRESS = ['0.0.0.0', '[::]'];

export const modeOf = (host: string, publicUrl?: string): Mode => (isLoopback(host) && !publicUrl ? 'local' : 'team');

export function checkPublicUrl(given: string, option = '--public-url'): string {
  const url = httpUrl(given);
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new UserError(`${option} takes an http or https address with no path, such as https://meter.example.com.`);
}

function onHost(bound: string, host: string): string {
  const url = new URL(bound);
  if (EVERY_ADDRESS.includes(url.hostname)) url.hostname = host;
  return url.origin;
}

/** Where this machine's commands reach a server that is bound there. */
export const urlFromHere = (bound: string): string => onHost(bound, '127.0.0.1');

/** Where people do, when nobody said. */
export const urlFromElsewhere = (bound: string): string => onHost(bound, hostname());
