import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { LOCAL_SENDER, OPERATOR, type Principal } from '@/lib/core/access';
import { isLoopback } from '@/lib/core/hosts';
import { HttpError, redirect, send } from '../http';
import { bearerOf, digest, isSecret, refuseForeignWrite } from './checks';
import type { Caller, Gate } from './gate';
import { SIGNED_OUT_PAGE } from './refusal-pages';

/** The longest that browsers allow. */
const COOKIE_SECONDS = 400 * 86_400;
const TICKET_MS = 120_000;

/** Local mode's one rule: whoever can read the data folder's token may do anything. */
export class LocalGate implements Gate {
  readonly mode = 'local';
  readonly url: string;
  readonly singleSignOn = null;
  readonly howToSignIn = 'Send the data folder\'s token as "Authorization: Bearer …", or run "harnessmeter open".';
  readonly #token: string;
  readonly #cookieName: string;
  readonly #ticketExpiry = new Map<string, number>();

  constructor(token: string, url: string) {
    this.url = url;
    this.#token = token;
    // Cookies ignore ports, and a demo must not sign its user out of the real dashboard.
    this.#cookieName = `harnessmeter_${digest(token).toString('hex', 0, 4)}`;
  }

  checkOrigin(request: IncomingMessage): void {
    // A foreign name here means DNS rebinding. Any port will do, since a tunnel can change it.
    const host = request.headers.host ?? '';
    if (!isLoopback(host.replace(/:\d+$/, ''))) {
      throw new HttpError(403, 'This server answers only to localhost. Open it as 127.0.0.1 or localhost.');
    }
    refuseForeignWrite(request, [`http://${host}`]);
  }

  async identify(caller: Caller): Promise<Principal> {
    const cookie = caller.headers.cookie?.match(new RegExp(`(?:^|;\\s*)${this.#cookieName}=([^;]*)`))?.[1];
    return isSecret(bearerOf(caller), this.#token) || isSecret(cookie, this.#token) ? OPERATOR : LOCAL_SENDER;
  }

  /** Swaps the secret in a link for a cookie, and takes it out of the address bar. */
  async answerSignIn(_request: IncomingMessage, response: ServerResponse, url: URL): Promise<boolean> {
    const { searchParams: params, pathname } = url;
    if (/^\/(api|v1)\//.test(pathname) || !(params.has('token') || params.has('ticket'))) return false;
    const ticket = params.get('ticket') ?? '';
    const ticketHolds = (this.#ticketExpiry.get(ticket) ?? 0) > Date.now();
    this.#ticketExpiry.delete(ticket);
    if (ticketHolds || isSecret(params.get('token'), this.#token)) {
      response.setHeader(
        'set-cookie',
        `${this.#cookieName}=${this.#token}; Max-Age=${COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax`,
      );
    }
    params.delete('token');
    params.delete('ticket');
    redirect(response, pathname.replace(/^\/+/, '/') + url.search);
    return true;
  }

  turnAway(response: ServerResponse): void {
    send(response, 401, 'text/html', SIGNED_OUT_PAGE);
  }

  /** It works once. */
  browserLink(): string {
    const ticket = randomBytes(16).toString('hex');
    this.#ticketExpiry.set(ticket, Date.now() + TICKET_MS);
    return `${this.url}/?ticket=${ticket}`;
  }
}
