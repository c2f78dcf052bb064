import { isIP, type LookupFunction } from 'node:net';
import { unescape as decode } from 'node:querystring';
import { Agent, Client, type Dispatcher, ProxyAgent } from 'undici';
import { errorCode } from '@/lib/core/errors';
import { type NamedProxy, ProxyFailure } from './proxy-settings';

export interface Way {
  proxy?: NamedProxy | null;
  /** What the proxy is asked to reach, in place of the URL's host. TLS and the request still name that host. */
  through?: string;
  /** For a direct connection. */
  connect?: { lookup: LookupFunction; autoSelectFamily: true };
}

function refusal({ variable }: NamedProxy, status: number): ProxyFailure {
  const advice =
    status === 407 ? 'wants a login, as in http://user:password@host:port' : 'would not or could not connect';
  return new ProxyFailure(`the proxy in ${variable} answered ${status}: it ${advice}`);
}

/** Every failure becomes a `ProxyFailure`. undici would try again without end if a proxy just hung up. */
function tunnelling(client: Client, proxy: NamedProxy, through?: string): Client {
  const open = client.connect.bind(client);
  async function connect(options: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
    const port = options.path.slice(options.path.lastIndexOf(':'));
    const path = through ? (isIP(through) === 6 ? `[${through}]` : through) + port : options.path;
    const tunnel = await open({ ...options, path, headers: { ...options.headers, host: path } }).catch((error) => {
      throw new ProxyFailure(`the proxy in ${proxy.variable} did not answer, ${errorCode(error) ?? 'in HTTP'}`);
    });
    if (tunnel.statusCode === 200) return tunnel;
    tunnel.socket.on('error', () => {}).destroy();
    throw refusal(proxy, tunnel.statusCode);
  }
  return Object.assign(client, { connect });
}

function dispatcherFor({ proxy, through, connect }: Way, signal: AbortSignal): Dispatcher {
  // undici hands these to the socket, though its types leave the signal out.
  const ending: object = { signal };
  if (!proxy) return new Agent({ connect: { ...connect, ...ending } });
  const { origin, username, password } = proxy.url;
  return new ProxyAgent({
    uri: origin,
    token: username ? `Basic ${Buffer.from(`${decode(username)}:${decode(password)}`).toString('base64')}` : undefined,
    proxyTls: ending,
    clientFactory: (url, options) => tunnelling(new Client(url, options), proxy, through),
  });
}

/** Lends a connection of its own, which ends with the work or with the signal. */
export async function withDispatcher<Result>(
  way: Way,
  signal: AbortSignal | undefined,
  work: (dispatcher: Dispatcher) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  // Sockets never take their listener off a signal, and the caller's may last as long as the process.
  const ended = new AbortController();
  const dispatcher = dispatcherFor(way, ended.signal);
  const end = (): void => {
    dispatcher.destroy().catch(() => {});
    ended.abort();
  };
  signal?.addEventListener('abort', end);
  try {
    return await work(dispatcher);
  } catch (error) {
    // As `fetch` wraps it.
    throw error instanceof Error && error.cause instanceof ProxyFailure ? error.cause : error;
  } finally {
    signal?.removeEventListener('abort', end);
    end();
  }
}
