// Keeps one key from using up a server. Each server process counts by itself, since it guards its own memory and time.
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import type { Principal } from '@/lib/core/access';
import { type Meter, MOST_BODY_BYTES } from './body';
import { Throttled } from './http';

export interface Limits {
  /** These two are per `WINDOW_SECONDS`. Bytes count as sent, and again unzipped. */
  requests: number;
  bytes: number;
  inHand: number;
}

const WINDOW_SECONDS = 10;
const MIB = 2 ** 20;
/** The largest body in both its forms, which is half of what the server holds for everybody. */
const MOST_HELD_BYTES = 2 * MOST_BODY_BYTES;

/** A person can make many keys, so theirs also count together. A shared key stands for a whole fleet. */
const LIMITS = {
  key: { requests: 1000, bytes: 256 * MIB, inHand: 32 },
  person: { requests: 2000, bytes: 512 * MIB, inHand: 64 },
  shared: { requests: 5000, bytes: 512 * MIB, inHand: 256 },
} satisfies Record<string, Limits>;

class Allowance {
  readonly #requests: RateLimiterMemory;
  readonly #bytes: RateLimiterMemory;
  readonly #mostInHand: number;
  readonly #inHand = new Map<string, { requests: number; bytes: number }>();

  constructor({ requests, bytes, inHand }: Limits) {
    this.#requests = new RateLimiterMemory({ points: requests, duration: WINDOW_SECONDS });
    this.#bytes = new RateLimiterMemory({ points: bytes, duration: WINDOW_SECONDS });
    this.#mostInHand = inHand;
  }

  async run<Result>(id: string, work: (meter: Meter) => Promise<Result>): Promise<Result> {
    const refuse = (what: string) => (used: RateLimiterRes) => {
      throw new Throttled(`This key is sending ${what}.`, Math.ceil(used.msBeforeNext / 1000));
    };
    await this.#requests.consume(id).catch(refuse('too often'));
    await this.#bytes.consume(id, 0).catch(refuse('too much'));
    const inHand = this.#inHand.get(id) ?? { requests: 0, bytes: 0 };
    if (inHand.requests >= this.#mostInHand) throw new Throttled('This key has too many requests open.');
    this.#inHand.set(id, inHand);
    inHand.requests += 1;
    let own = 0;
    try {
      return await work((bytes) => {
        own += bytes;
        inHand.bytes += bytes;
        if (inHand.bytes > MOST_HELD_BYTES) throw new Throttled('This key is sending too much at once.');
      });
    } finally {
      inHand.bytes -= own;
      inHand.requests -= 1;
      if (inHand.requests === 0) this.#inHand.delete(id);
      await this.#bytes.penalty(id, own);
    }
  }
}

export class Throttle {
  readonly #key: Allowance;
  readonly #person: Allowance;
  readonly #shared: Allowance;

  constructor(limits: Record<keyof typeof LIMITS, Limits> = LIMITS) {
    this.#key = new Allowance(limits.key);
    this.#person = new Allowance(limits.person);
    this.#shared = new Allowance(limits.shared);
  }

  /** Does a request's work within its key's limits, or throws `Throttled`. Logins and the operator have none. */
  run<Result>({ key, user }: Principal, work: (meter?: Meter) => Promise<Result>): Promise<Result> {
    if (!key) return work();
    if (!user) return this.#shared.run(key.id, work);
    return this.#key.run(key.id, (ofKey) =>
      this.#person.run(user.id, (ofPerson) =>
        work((bytes) => {
          ofKey(bytes);
          ofPerson(bytes);
        }),
      ),
    );
  }
}
