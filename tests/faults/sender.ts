import { setTimeout as sleep } from 'node:timers/promises';
import { sumOf } from '@/lib/core/collections';
import { Random } from '@/lib/demo/random';
import { claudeEvent, logsRequest } from '../support/otlp';
import { until } from '../support/until';
import type { Site } from './site';
import type { Tally } from './tally';

export type Channel = 'otlp' | 'hooks';

export interface Message {
  channel: Channel;
  session: string;
  body: Buffer | string;
  /** Requests, or tool calls. */
  facts: number;
  outputTokens: number;
  acknowledged?: boolean;
}

const ROUTES = { otlp: '/v1/logs', hooks: '/api/v1/hooks/claude-code' };
const MODEL = 'claude-haiku-4-5';
const PATIENCE_MS = 60_000;

/** Sends what a working Claude Code would, and keeps a ledger of it. */
export class Sender {
  messages: Message[] = [];
  /** How often each status came back. 0 is for no answer. */
  statuses: Record<number, number> = {};
  lastRefusal = '';
  /** Another address than the site's, such as a proxy's. */
  via?: string;
  /** Large messages are stored in another way, with COPY. */
  largeShare = 0.1;
  now = () => Date.now();
  #site: Site;
  #random: Random;

  constructor(site: Site, seed: number) {
    this.#site = site;
    this.#random = new Random(seed);
  }

  /** Unless a session is given each message has its own, and so can be looked for by itself. */
  make(channel: Channel = this.#random.pick(['otlp', 'hooks']), session = `live-${this.#random.hex(8)}`): Message {
    const random = this.#random;
    const outputs = Array.from({ length: random.between(1, 20) + (random.chance(this.largeShare) ? 300 : 0) }, () =>
      random.between(1, 4000),
    );
    const request = (output: number) =>
      claudeEvent({
        ...{ 'session.id': session, request_id: random.id('req'), at: this.now() },
        ...{ model: MODEL, output_tokens: output },
      });
    const call = () => ({ tool_name: 'LiveTool', tool_use_id: random.id('toolu'), tool_response: 'done' });
    const body =
      channel === 'otlp'
        ? logsRequest(outputs.map(request))
        : JSON.stringify({ hook_event_name: 'PostToolBatch', session_id: session, tool_calls: outputs.map(call) });
    const outputTokens = channel === 'otlp' ? sumOf(outputs, Number) : 0;
    this.messages.push({ channel, session, body, facts: outputs.length, outputTokens });
    return this.messages.at(-1);
  }

  /** Says whether it was acknowledged. */
  async send(message = this.make()) {
    const { status, text } = await fetch((this.via ?? this.#site.url) + ROUTES[message.channel], {
      method: 'POST',
      headers: { ...this.#site.operator, 'content-type': 'application/json' },
      body: message.body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    })
      .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
      .catch((error) => {
        if (error.name === 'TimeoutError') throw new Error('A server neither answered nor hung up.');
        return { status: 0, text: '' };
      });
    this.statuses[status] = (this.statuses[status] ?? 0) + 1;
    const isTaken = status === 200 || status === 204;
    if (!isTaken && text) this.lastRefusal = text;
    message.acknowledged ||= isTaken;
    return isTaken;
  }

  /** Sends from four connections for as long as `work` takes. */
  async during<Result>(work: () => Promise<Result>, channel?: Channel) {
    let isOver = false;
    const keepSending = async () => {
      while (!isOver) await sleep((await this.send(this.make(channel))) ? 10 : 50);
    };
    const working = work().finally(() => {
      isOver = true;
    });
    return (await Promise.all([working, ...Array.from({ length: 4 }, keepSending)]))[0];
  }

  /** Resolves once this many more messages have been acknowledged. */
  untilTaken(more: number) {
    const taken = () => (this.statuses[200] ?? 0) + (this.statuses[204] ?? 0);
    const goal = taken() + more;
    return until('the server to take data', () => taken() >= goal);
  }

  async #stored(messages: Message[]) {
    const { rows } = await this.#site.get(`usage?by=session&model=${MODEL}`);
    const requests = new Map(rows.map((row) => [row.session, row.requests]));
    const stored = new Map<Message, number>();
    for (const message of messages) {
      const { channel, session } = message;
      const calls = channel === 'hooks' && (await this.#site.get(`tools?session=${session}`)).totals.calls;
      stored.set(message, channel === 'hooks' ? calls : (requests.get(session) ?? 0));
    }
    return stored;
  }

  /** With all of them acknowledged. */
  async checkTotals(tally: Tally) {
    const sum = (channel: Channel, field: string) =>
      sumOf(this.messages, (m) => (m.channel === channel ? m[field] : 0));
    const live = (await this.#site.get('usage?by=session')).rows.filter(({ session }) => session.startsWith('live-'));
    const [requests, outputTokens] = ['requests', 'outputTokens'].map((field) => sumOf(live, (row) => row[field]));
    const calls = (await this.#site.get('tools')).rows.find(({ tool }) => tool === 'LiveTool')?.calls ?? 0;
    tally.same(
      'live totals',
      { requests, outputTokens, calls },
      { requests: sum('otlp', 'facts'), outputTokens: sum('otlp', 'outputTokens'), calls: sum('hooks', 'facts') },
    );
  }

  /**
   * Any other message is there whole or not at all. Only those are then sent again, so the totals are right only if
   * nothing acknowledged was lost and nothing counts twice.
   */
  async check(tally: Tally) {
    const open = this.messages.filter(({ acknowledged }) => !acknowledged);
    tally.acknowledged += sumOf(this.messages, ({ acknowledged, facts }) => (acknowledged ? facts : 0));
    const torn = [...(await this.#stored(open))].filter(([{ facts }, stored]) => stored !== 0 && stored !== facts);
    tally.check(torn.length === 0, `${torn.length} unacknowledged messages were stored in part`);
    const refused = Object.keys(this.statuses).filter((status) => !['0', '200', '204', '429', '503'].includes(status));
    tally.check(refused.length === 0, `the server answered ${refused}, after which a sender drops its data`);
    for (const message of open) await until('a message to be taken', () => this.send(message));
    await this.checkTotals(tally);
  }
}
