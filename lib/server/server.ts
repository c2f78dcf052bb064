import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ANONYMOUS, type Principal } from '@/lib/core/access';
import { describeError, errorCode, isUserError, UserError } from '@/lib/core/errors';
import { bareHost } from '@/lib/core/hosts';
import { demand } from './access/checks';
import { answerApi } from './api';
import { type Meter, meterBody } from './body';
import { HttpError, messageFor, sendJson, statusOf, Throttled } from './http';
import { answerOtlp, OTLP_PREFIX, replyWithStatus } from './otlp-http';
import { answerPage } from './pages';
import { API_PREFIX, ROUTES, routeKey } from './routes';
import type { Backing } from './routes/route';
import { securityHeaders } from './security-headers';

const DRAIN_MS = 3000;
const DISCARD_MS = 10_000;

/** One of a fixed few names, whatever was asked for. */
function routeOf(method: string, path: string): string {
  if (path.startsWith(OTLP_PREFIX)) return 'otlp';
  if (path.startsWith('/api/auth/')) return 'sign-in';
  if (!path.startsWith('/api/')) return path.startsWith('/_next/') ? 'asset' : 'page';
  return path.startsWith(API_PREFIX) && ROUTES.has(routeKey(method, path)) ? routeKey(method, path) : 'unknown';
}

/** One port: the API is answered here, where it is fast, and pages are handed to Next. */
export class Server {
  readonly #http = createServer((request, response) => {
    const caller = { principal: ANONYMOUS };
    this.#answer(request, response, caller).catch((error) => this.#fail(request, response, caller.principal, error));
  });
  readonly #log: (message: string) => void;
  #backing: Backing | undefined;
  #headers = securityHeaders();

  constructor(log: (message: string) => void) {
    this.#log = log;
  }

  /** Returns the address. Until `use` is called, everything answers 503. */
  async listen(host: string, port: number): Promise<string> {
    await once(this.#http.listen(port, bareHost(host)), 'listening').catch((error) => {
      const cause = errorCode(error) === 'EADDRINUSE' ? 'another program is using it' : errorCode(error);
      throw new UserError(`Cannot listen on port ${port} of ${host}: ${cause}. Choose another port with --port.`);
    });
    const bound = this.#http.address() as AddressInfo;
    return `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`;
  }

  use(backing: Backing): void {
    this.#backing = backing;
    this.#headers = securityHeaders(backing.gate.url);
  }

  /** Lets the requests in hand finish, for a moment. */
  async close(): Promise<void> {
    const impatience = setTimeout(() => this.#http.closeAllConnections(), DRAIN_MS);
    const sweep = setInterval(() => this.#http.closeIdleConnections(), 50);
    await new Promise((resolve) => this.#http.close(resolve));
    clearTimeout(impatience);
    clearInterval(sweep);
  }

  /** Notes in `caller` who is asking, once that is known. */
  async #answer(request: IncomingMessage, response: ServerResponse, caller: { principal: Principal }): Promise<void> {
    response.setHeaders(this.#headers);
    const backing = this.#backing;
    if (!backing) throw new HttpError(503, 'The server is starting. Try again in a moment.');
    const { gate, monitor } = backing;
    monitor.watch(request, response, routeOf);
    // A sender that keeps its connection would otherwise come back to this server, and be cut off.
    if (monitor.stopping) response.setHeader('connection', 'close');
    gate.checkOrigin(request);
    if (!request.url?.startsWith('/')) throw new UserError('The request target must be a path.');
    const url = new URL(`http://localhost${request.url}`);
    if (await gate.answerSignIn(request, response, url)) return;

    const principal = await gate.identify(request);
    caller.principal = principal;
    const answer = (meter?: Meter): Promise<void> => {
      if (meter) meterBody(request, meter);
      if (url.pathname.startsWith('/api/')) return answerApi(request, response, url, backing, principal);
      if (!url.pathname.startsWith(OTLP_PREFIX)) return answerPage(request, response, url, backing, principal);
      demand(gate, principal, 'receive');
      return answerOtlp(request, response, url, backing.receiver.from(principal, request.headers));
    };
    return backing.throttle ? backing.throttle.run(principal, answer) : answer();
  }

  #fail(request: IncomingMessage, response: ServerResponse, principal: Principal, error: unknown): void {
    const status = statusOf(error);
    if (!isUserError(error))
      this.#log(`${request.method} ${request.url?.split('?')[0]} failed: ${describeError(error)}`);
    if (response.headersSent) {
      response.destroy();
      return;
    }
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    if ((status === 429 || status === 503) && !response.hasHeader('retry-after'))
      response.setHeader('retry-after', error instanceof Throttled ? error.seconds : 1);
    if (!request.complete) {
      // A sender that is cut off in mid-upload never sees the answer, so the rest is discarded, for a while.
      // Node would close at once if the sender asked for that.
      if (!response.hasHeader('connection')) response.setHeader('connection', 'keep-alive');
      const patience = setTimeout(() => request.destroy(), DISCARD_MS).unref();
      request.once('close', () => clearTimeout(patience)).resume();
    }
    const message = messageFor(principal, error);
    if (request.url?.startsWith(OTLP_PREFIX)) replyWithStatus(response, status, message);
    else sendJson(response, status, { error: message });
  }
}
