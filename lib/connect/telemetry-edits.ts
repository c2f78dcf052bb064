import type { ClientSettings, Destination, Environment, Setting } from '@/collectors/settings';
import { isLoopback } from '@/lib/core/hosts';
import { type Document, same } from './document';

/** The telemetry settings that `connect` made. Unlike a hook, nothing in them shows whose they are. */
export interface OurTelemetry {
  serverUrl: string;
  settings: Setting[];
}

const urlOf = (target: string): URL | null =>
  /^\w+:\/\//.test(target) && URL.canParse(target) ? new URL(target) : null;

export function pointsAt({ target }: Destination, serverUrl: string): boolean {
  const [url, server] = [urlOf(target), new URL(serverUrl)];
  if (!url || url.protocol !== server.protocol || url.port !== server.port) return false;
  return url.hostname === server.hostname || (isLoopback(url.hostname) && isLoopback(server.hostname));
}

/** Without the password, path or query in which a key might be. */
export function showTarget({ target }: Destination): string {
  const url = urlOf(target);
  if (url) return `${url.protocol}//${url.host}`;
  return /^[A-Za-z]+( [A-Za-z]+)+$/.test(target) ? target : 'another place';
}

/** Returns what it set, or the destination of someone else's that kept it from setting anything. */
export function addTelemetry(
  document: Document,
  { telemetry }: ClientSettings,
  { serverUrl, running, env }: { serverUrl: string; running: boolean; env: Environment },
  earlier: OurTelemetry | null,
): { ours: OurTelemetry | null; theirs?: Destination } {
  // Our port is every collector's default, so it is ours only while our server holds it, or if `connect` set it.
  const known = [...(running ? [serverUrl] : []), ...(earlier ? [earlier.serverUrl] : [])];
  const found = [env, {}].flatMap((shell) => telemetry.destinations(document.values, shell));
  const inShell = telemetry.destinations({}, env).filter(({ target }) => urlOf(target));
  const theirs = [...found, ...inShell].find((place) => !known.some((url) => pointsAt(place, url)));
  if (theirs) return { ours: earlier, theirs };

  // What someone pointed here by hand is only completed.
  const byHand = telemetry.destinations(document.values, {}).length > 0;
  const wasOurs = (path: string[]): boolean => earlier?.settings.some((set) => same(set.path, path)) ?? false;
  const settings = telemetry
    .wanted(serverUrl)
    .filter(({ path }) => !byHand || wasOurs(path) || document.get(path) === undefined);
  for (const { path, value } of settings) document.set(path, value);
  return { ours: { serverUrl, settings } };
}

/** Puts back each value that is still as `connect` left it. */
export function removeTelemetry(
  document: Document,
  { telemetry }: ClientSettings,
  { serverUrl, settings }: OurTelemetry,
  original: Document,
): void {
  // Someone who has since pointed it elsewhere still needs it switched on.
  const inUse = telemetry.destinations(document.values, {}).some((place) => !pointsAt(place, serverUrl));
  for (const { path, value } of settings) {
    if (!same(document.get(path), value) || (inUse && !JSON.stringify(value).includes(serverUrl))) continue;
    if (original.get(path) === undefined) document.remove(path, original);
    else document.set(path, original.get(path));
  }
}
