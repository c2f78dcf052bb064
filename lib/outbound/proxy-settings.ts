// undici's reader of these variables sends loopback to the proxy, and does not tell which way it chose.
import { BlockList, isIP } from 'node:net';
import { errorCode, UserError } from '@/lib/core/errors';
import { bareHost, httpUrl, isLoopback } from '@/lib/core/hosts';

type Environment = Record<string, string | undefined>;

/** Its message is a clause. It never quotes the proxy's address, which may hold a password. */
export class ProxyFailure extends UserError {}

/** Why a connection failed, in words that are safe to show. */
export const causeOf = (error: unknown): string | undefined =>
  error instanceof ProxyFailure ? error.message : errorCode(error);

export interface NamedProxy {
  url: URL;
  /** The variable that names it. */
  variable: string;
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
const plainName = (host: string): string => bareHost(host).replace(/^\*?\.|\.$/g, '');

function isInRange(host: string, range: string): boolean {
  const [address = '', bits] = range.split('/');
  const widest = isIP(address) === 6 ? 128 : 32;
  const prefix = bits === undefined ? widest : Number.parseInt(bits, 10);
  if (!isIP(host) || !isIP(address) || !(prefix >= 0 && prefix <= widest)) return false;
  const list = new BlockList();
  list.addSubnet(address, prefix, familyOf(address));
  return list.check(host, familyOf(host));
}

/** Also in the spellings that URLs and resolvers give, such as `::ffff:7f00:1`. */
export function isThisMachine(host: string): boolean {
  const name = plainName(host);
  return isLoopback(name) || name.endsWith('.localhost') || isInRange(name, '127.0.0.0/8');
}

/** An entry is `*`, a domain with all under it, an address or a range. All but the range may have a port. */
function exempts(entry: string, url: URL): boolean {
  const [, named = entry, port] = entry.match(/^([^:]+|\[.*\]):(\d+)$/) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const [host, name] = [plainName(url.hostname), plainName(named)];
  return name === '*' || (isIP(host) ? isInRange(host, name) : `.${host}`.endsWith(`.${name}`));
}

const setIn = (env: Environment, name: string): string | undefined =>
  [name.toLowerCase(), name].find((variable) => env[variable]?.trim());

/** Null if the connection is to be direct. */
export function proxyFor(url: URL, env: Environment = process.env): NamedProxy | null {
  const variable = setIn(env, url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  if (!variable || isThisMachine(url.hostname)) return null;
  const exemptions = env[setIn(env, 'NO_PROXY') ?? '']?.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (exemptions.some((entry) => exempts(entry, url))) return null;

  const given = env[variable]?.trim() ?? '';
  const proxy = httpUrl(given.includes('://') ? given : `http://${given}`);
  if (!proxy) throw new ProxyFailure(`${variable} is not an HTTP proxy's address, like http://proxy.example.com:3128`);
  return { url: proxy, variable };
}
