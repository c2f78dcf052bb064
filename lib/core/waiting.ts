import { setTimeout as sleep } from 'node:timers/promises';

/** Waits that long, or until the signal aborts, which is no failure. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/**
 * Aborts after that long, or with the signal. Within `AbortSignal.any`, Node 20 lets a signal from `AbortSignal.timeout`
 * be collected as garbage, and it then never aborts.
 */
export function deadline(ms: number, signal?: AbortSignal): AbortSignal {
  const late = new AbortController();
  setTimeout(() => late.abort(new Error(`no answer within ${ms / 1000} seconds`)), ms).unref();
  return signal ? AbortSignal.any([signal, late.signal]) : late.signal;
}

/** Gives a function that starts each piece of work once the one before it has ended, however that went. */
export function oneAtATime(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const next = last.then(work);
    last = next.catch(() => {});
    return next;
  };
}

/** The milliseconds that a `Retry-After` header asks for, in seconds or by a date. Undefined if it says neither. */
export function retryAfterMs(header: string): number | undefined {
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
