// The only code through which anything leaves the laptop. No redirect is followed, so the key goes nowhere else.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { object, parseJson, text } from '@/collectors/fields';
import { TooLarge, UserError } from '@/lib/core/errors';
import {
  type Hello,
  headersOf,
  helloSchema,
  PROTOCOL,
  UPGRADE_REQUIRED,
  upgradeAdvice,
  WAITING_HEADER,
} from '@/lib/core/protocol';
import { cleanName } from '@/lib/core/text';
import { VERSION } from '@/lib/core/version';
import { causeOf, proxyFor } from '@/lib/outbound/proxy-settings';
import type { Enrolment } from './enrolment';

const SILENCE_MS = 60_000;
const MOST_ANSWER_CHARS = 2 ** 16;
/** How long to keep trying one request, by the status that asks for it. A backfill may be throttled for a while. */
const PATIENCE_MS: Record<number, number> = { 429: 120_000, 503: 3000 };

export interface Link {
  /** Resolves if the server takes this key and this version. */
  hello(waitingProjects?: number): Promise<Hello | undefined>;
  /** Resolves once the server has committed it. `stillWanted` is asked again after every wait, and may throw. */
  post(route: 'facts' | 'inventories', body: object, stillWanted: () => void, upload?: number): Promise<void>;
}

/** Nothing is wrong with this machine's set-up, and a later try may work. */
export class Unavailable extends UserError {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

type Headers = Record<string, string>;

interface Answer {
  status: number;
  retryAfterMs: number;
  body: unknown;
}

export const identityOf = ({ machine }: Pick<Enrolment, 'machine'>, upload?: number): Headers =>
  headersOf({ protocol: PROTOCOL, version: VERSION, machine, machineName: cleanName(hostname()) || 'unnamed', upload });

export const greetingOf = (enrolment: Pick<Enrolment, 'machine'>, waitingProjects?: number): Headers => ({
  ...identityOf(enrolment),
  ...(waitingProjects !== undefined && { [WAITING_HEADER]: `${waitingProjects}` }),
});

function refusal(server: string, { status, retryAfterMs, body }: Answer): UserError {
  const said = cleanName(text(object(body).error));
  const newKey = 'Get a new command under Settings, Account and keys, and run it.';
  if (status === 401) return new UserError(`${server} refused the key: it is wrong or was revoked. ${newKey}`);
  if (status === 403) return new UserError(`${server} does not let this key send data. ${said} ${newKey}`);
  if (status === 413)
    return new TooLarge(`${server} finds even the smallest upload too large. Raise its proxy's limit.`);
  if (status === UPGRADE_REQUIRED && said) return new UserError(said);
  if (status === 429 || status >= 500) {
    return new Unavailable(`${server} cannot take data now (${status}). ${said}`.trim(), retryAfterMs);
  }
  if (status === 400) return new UserError(`${server} refused an upload: ${said} Upgrade whichever side is older.`);
  if (status >= 300 && status < 400) {
    return new UserError(`${server} redirects elsewhere, and the key is never passed on. Enrol with its own address.`);
  }
  return new UserError(
    `${server} does not answer as a team server of version ${VERSION} does (${status}). Check the address, or ask an admin to upgrade the server.`,
  );
}

export class ServerLink implements Link {
  readonly #enrolment: Pick<Enrolment, 'server' | 'key' | 'machine'>;
  readonly #signal: AbortSignal | undefined;

  constructor(enrolment: Pick<Enrolment, 'server' | 'key' | 'machine'>, signal?: AbortSignal) {
    this.#enrolment = enrolment;
    this.#signal = signal;
  }

  async #exchange(route: string, own: Headers, body?: Buffer): Promise<Answer> {
    const { server, key } = this.#enrolment;
    const url = new URL(`${server}/api/v1/${route}`);
    const headers = {
      ...own,
      authorization: `Bearer ${key}`,
      ...(body && { 'content-type': 'application/json', 'content-encoding': 'gzip' }),
    };
    // Loaded only now, since most commands that import this file send nothing.
    const { withDispatcher } = await import('@/lib/outbound/dispatcher');
    try {
      return await withDispatcher({ proxy: proxyFor(url) }, this.#signal, async (dispatcher) => {
        const response = await dispatcher.request({
          ...{ origin: url.origin, path: url.pathname, method: body ? 'POST' : 'GET', headers, body },
          ...{ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS },
        });
        let reply = '';
        for await (const chunk of response.body.setEncoding('utf8')) {
          reply += chunk;
          if (reply.length > MOST_ANSWER_CHARS) break;
        }
        const retryAfterMs = Math.max(1, Number(response.headers['retry-after']) || 1) * 1000;
        return { status: response.statusCode, retryAfterMs, body: parseJson(reply) };
      });
    } catch (error) {
      this.#signal?.throwIfAborted();
      throw new Unavailable(`Cannot reach ${server} (${causeOf(error)}).`);
    }
  }

  async #call(route: string, headers: Headers, zipped?: Buffer, stillWanted?: () => void): Promise<unknown> {
    for (let waited = 0; ; ) {
      stillWanted?.();
      const answer = await this.#exchange(route, headers, zipped);
      // A network's sign-in page also answers 200, but not in JSON.
      if (answer.status === 200 && answer.body && typeof answer.body === 'object') return answer.body;
      waited += answer.retryAfterMs;
      if (waited > (PATIENCE_MS[answer.status] ?? 0)) throw refusal(this.#enrolment.server, answer);
      await sleep(answer.retryAfterMs, undefined, { signal: this.#signal });
    }
  }

  async hello(waitingProjects?: number): Promise<Hello> {
    const body = await this.#call('hello', greetingOf(this.#enrolment, waitingProjects));
    const { data: hello } = helloSchema.safeParse(body);
    if (!hello) throw refusal(this.#enrolment.server, { status: 200, retryAfterMs: 0, body });
    const advice = upgradeAdvice({ protocol: PROTOCOL, version: VERSION }, hello);
    if (advice) throw new UserError(advice);
    return hello;
  }

  async post(route: string, body: object, stillWanted: () => void, upload?: number): Promise<void> {
    await this.#call(route, identityOf(this.#enrolment, upload), gzipSync(JSON.stringify(body)), stillWanted);
  }
}
