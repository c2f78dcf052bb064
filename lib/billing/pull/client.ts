import { setTimeout as sleep } from 'node:timers/promises';
import { fetch, type Response } from 'undici';
import { z } from 'zod';
import { type BillLine, type BillReport, PROVIDER_NAMES, parseNanoUsd } from '@/lib/core/billing/lines';
import { TooLarge, UserError } from '@/lib/core/errors';
import { httpUrl } from '@/lib/core/hosts';
import { printable } from '@/lib/core/text';
import { FIRST_FAULT } from '@/lib/core/validate';
import { deadline, retryAfterMs } from '@/lib/core/waiting';
import { withDispatcher } from '@/lib/outbound/dispatcher';
import { causeOf, proxyFor } from '@/lib/outbound/proxy-settings';
import type { AdminKey, Environment } from '../keys';

const MOST_ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const MOST_WAIT_MS = 120_000;
const TIMEOUT_MS = 60_000;
const MOST_PAGES = 1000;
const MOST_PAGE_BYTES = 32 * 2 ** 20;

export type Params = Record<string, string | number | string[]>;
/** A day without usage is there too, with no lines. */
export type PulledDay = [day: string, lines: BillLine[]];

/** One provider's admin API. */
export interface ProviderApi {
  url: string;
  headers(secret: string): Record<string, string>;
  /** Where to get the right kind of key. */
  keyHelp: string;
  organisationPath: string;
  /** Each reads from the given UTC day until now. */
  reports: Partial<Record<BillReport, (client: Client, from: string) => Promise<PulledDay[]>>>;
}

export class Refusal extends UserError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const count = z.number().int().nonnegative();
export const word = z.string().nullish();
export const inDollars = z.string().regex(/^usd$/i, 'only US dollars are supported');
export const amountIn = (unit: 'dollars' | 'cents'): z.ZodType<number> =>
  z
    .union([z.string(), z.number()])
    .transform((amount) => parseNanoUsd(String(amount), unit))
    .pipe(z.number('expected an amount'));

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Client {
  readonly #api: ProviderApi;
  readonly #secret: string;
  readonly #name: string;
  readonly #url: string;
  readonly #signal: AbortSignal;
  readonly #env: Environment;

  constructor(api: ProviderApi, { provider, secret }: AdminKey, env: Environment, signal: AbortSignal) {
    const variable = `HARNESSMETER_${provider.toUpperCase()}_BASE_URL`;
    [this.#api, this.#secret, this.#name, this.#signal] = [api, secret, PROVIDER_NAMES[provider], signal];
    this.#env = env;
    this.#url = (env[variable] || api.url).replace(/(\/v1)?\/*$/, '');
    if (!httpUrl(this.#url)) {
      throw new UserError(`${variable} is not an address. Write it like ${api.url}.`);
    }
    // fetch would quote a malformed header in its error.
    if (!/^[!-~]+$/.test(secret)) throw new UserError('The key has a space or an unusual character. Copy it again.');
  }

  async get<Answer>(path: string, params: Params, schema: z.ZodType<Answer>): Promise<Answer> {
    const pairs = Object.entries(params).flatMap(([name, value]) =>
      Array.isArray(value) ? value.map((item) => [`${name}[]`, item]) : [[name, `${value}`]],
    );
    const json = jsonOf(await this.#text(`${this.#url}${path}?${new URLSearchParams(pairs)}`));
    const { data, error } = schema.safeParse(json, FIRST_FAULT);
    const [issue] = error?.issues ?? [];
    if (!issue) return data as Answer;
    const fault = json === undefined ? 'it is not JSON' : `${issue.path.join('.')}: ${issue.message}`;
    throw new UserError(`${this.#name}'s answer was not understood (${fault}). A newer Harnessmeter may read it.`);
  }

  /** The items of every page. */
  async list<Item>(path: string, params: Params, item: z.ZodType<Item>): Promise<Item[]> {
    const schema = z.object({ data: z.array(item), has_more: z.boolean(), next_page: word });
    const items: Item[] = [];
    const cursors = new Set<string>();
    for (let cursor = {}; ; ) {
      const { data, has_more: hasMore, next_page: page } = await this.get(path, { ...params, ...cursor }, schema);
      items.push(...data);
      if (!hasMore) return items;
      if (!page || cursors.has(page) || cursors.size >= MOST_PAGES) {
        throw new UserError(`${this.#name}'s pages do not come to an end. Try again later.`);
      }
      cursors.add(page);
      cursor = { page };
    }
  }

  async #text(url: string): Promise<string> {
    for (let attempt = 1; ; attempt += 1) {
      const reply = await this.#send(url);
      if (!(reply instanceof Error) && reply.response.ok) return reply.text;
      const failure = reply instanceof Error ? reply : this.#refusal(reply.response.status, reply.text);
      const asked = reply instanceof Error ? undefined : retryAfterMs(reply.response.headers.get('retry-after') ?? '');
      const waitMs = asked ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
      const passing = !(failure instanceof Refusal) || [408, 429].includes(failure.status) || failure.status >= 500;
      if (!passing || attempt === MOST_ATTEMPTS || waitMs > MOST_WAIT_MS) throw failure;
      await sleep(waitMs, undefined, { signal: this.#signal });
    }
  }

  async #send(url: string): Promise<{ response: Response; text: string } | UserError> {
    const signal = deadline(TIMEOUT_MS, this.#signal);
    try {
      return await withDispatcher({ proxy: proxyFor(new URL(url), this.#env) }, signal, async (dispatcher) => {
        // Following a redirect would hand the key to another host.
        const response = await fetch(url, { headers: this.#api.headers(this.#secret), redirect: 'manual', dispatcher });
        return { response, text: await this.#bodyOf(response) };
      });
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof TooLarge) throw error;
      const cause = signal.aborted ? 'no answer within a minute' : (causeOf(error) ?? 'the connection failed');
      return new UserError(`${this.#name} could not be reached at ${new URL(url).host} (${cause}). Check the network.`);
    }
  }

  async #bodyOf({ body }: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (bytes > MOST_PAGE_BYTES)
        throw new TooLarge(`${this.#name}'s answer is over ${MOST_PAGE_BYTES / 2 ** 20} MiB.`);
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  #refusal(status: number, body: string): Refusal {
    if (status === 401 || status === 403) {
      const why = status === 401 ? 'it is wrong, revoked or not an admin key' : 'it may not read this';
      return new Refusal(status, `${this.#name} refused the key (${status}): ${why}. ${this.#api.keyHelp}`);
    }
    if (status === 429) return new Refusal(status, `${this.#name} is limiting requests (429). Try again later.`);
    const said = z.object({ error: z.object({ message: z.string() }) }).safeParse(jsonOf(body)).data?.error.message;
    const detail = said && printable(said.replaceAll(this.#secret, '…').replace(/\bsk-\S+/g, '…')).slice(0, 200);
    return new Refusal(status, `${this.#name} answered ${status}${detail ? ` (${detail})` : ''}. Try again later.`);
  }
}
