import assert from 'node:assert';
import { type Batch, batchSchema } from '@/lib/core/batch';
import { EVENT_KINDS } from '@/lib/core/facts';
import { validate } from '@/lib/core/validate';
import { assertClear } from './target';

export interface Address {
  url: string;
  grpcPort: number;
  /** Where the server looks for the providers' APIs, and sends its notifications. */
  mockPort: number;
  /** The headers of the operator, a signed-in admin and a collector. */
  callers: Record<'operator' | 'admin' | 'collector', Record<string, string>>;
}

/** On a busy machine, the server can drop an idle connection just as it is used again. */
const HEADERS = { 'content-type': 'application/json', connection: 'close' };

/** The server under test. */
export class Api {
  readonly address: Address;
  readonly #stored = new Set<string>();

  constructor(address: Address) {
    this.address = address;
  }

  /** Fails unless it is answered, or refused in clear words. A route without a leading slash is under /api/v1/. */
  async call(method: string, route: string, body?: string | Buffer, headers = this.address.callers.operator) {
    const url = this.address.url + (route.startsWith('/') ? route : `/api/v1/${route}`);
    const reply = await fetch(url, { method, body, headers: { ...HEADERS, ...headers } });
    const text = await reply.text();
    assert(reply.status < 500, `${method} ${route.slice(0, 200)} answered ${reply.status}: ${text.slice(0, 200)}`);
    if (!reply.ok) assertClear(text);
    return { ok: reply.ok, status: reply.status, text };
  }

  async demand(method: string, route: string, body?: unknown, headers?: Record<string, string>) {
    const { ok, text } = await this.call(method, route, JSON.stringify(body), headers);
    assert(ok, `${method} ${route} was refused: ${text}`);
    return text && JSON.parse(text);
  }

  /** Fails unless the database takes all of it. */
  async store(batch: Batch) {
    validate(batchSchema, batch);
    const facts = Object.entries<{ id?: string }[]>(batch.facts).map(([kind, rows]) => {
      const fresh = rows.filter((row) => this.#stored.size < this.#stored.add(JSON.stringify(row)).size);
      // Under its own id, an event would merge with the sound copy, and its odd values might never be written.
      const apart = (row, index: number) => ({
        ...row,
        id: `${row.id.slice(0, 200).toWellFormed()}#${this.#stored.size}.${index}`,
      });
      return [kind, (EVENT_KINDS as readonly string[]).includes(kind) ? fresh.map(apart) : fresh];
    });
    await this.demand('POST', 'facts', { ...batch, facts: Object.fromEntries(facts) });
  }
}
