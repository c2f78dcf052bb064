import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** The longest that browsers allow. */
const COOKIE_SECONDS = 400 * 86_400;
const TICKET_MS = 120_000;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Local mode's one rule: whoever can read the data folder's token may do anything. */
export class LocalAccess {
  readonly #token: string;
  readonly #cookieName: string;
  readonly #ticketExpiry = new Map<string, number>();

  constructor(token: string) {
    this.#token = token;
    // Cookies ignore ports, and a demo must not sign its user out of the real dashboard.
    this.#cookieName = `harnessmeter_${digest(token).toString('hex', 0, 4)}`;
  }

  #isToken(candidate: string | null | undefined): boolean {
    return timingSafeEqual(digest(candidate ?? ''), digest(this.#token));
  }

  allows({ headers }: IncomingMessage): boolean {
    const cookie = headers.cookie?.match(new RegExp(`(?:^|;\\s*)${this.#cookieName}=([^;]*)`))?.[1];
    return this.#isToken(headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1]) || this.#isToken(cookie);
  }

  /** For a link that is handed to a browser on its command line, where other users can see it. It works once. */
  issueTicket(): string {
    const ticket = randomBytes(16).toString('hex');
    this.#ticketExpiry.set(ticket, Date.now() + TICKET_MS);
    return ticket;
  }

  /** The cookie to set, if the link's token or ticket is good. */
  signIn(params: URLSearchParams): string | undefined {
    const ticket = params.get('ticket') ?? '';
    const ticketHolds = (this.#ticketExpiry.get(ticket) ?? 0) > Date.now();
    this.#ticketExpiry.delete(ticket);
    if (!ticketHolds && !this.#isToken(params.get('token'))) return undefined;
    return `${this.#cookieName}=${this.#token}; Max-Age=${COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax`;
  }
}
