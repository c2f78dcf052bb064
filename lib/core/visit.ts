// What a page knows about the request that it is rendered for.
import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Mode, Principal } from './access';
import type { Invited } from './answers';
import type { Reader } from './reader';

export interface Visit {
  mode: Mode;
  principal: Principal;
  /** Null for somebody who may not read. */
  reader: Reader | null;
  /** Other people's figures are hidden from this visitor. */
  limited: boolean;
  /** Where people reach this server. */
  url: string;
  /** What the single sign-on button says, if there is one. */
  singleSignOn: string | null;
  /** What an inline script needs in order to run. */
  nonce: string;
  findInvitation(secret: string): Promise<Invited | null>;
}

// Next's bundles are separate module instances, and the embedded database allows only one connection.
const VISITS: unique symbol = Symbol.for('harnessmeter.visits');
const shared = globalThis as { [VISITS]?: AsyncLocalStorage<Visit> };

const underWay = new Set<Promise<unknown>>();

export function duringVisit<Result>(visit: Visit, render: () => Promise<Result>): Promise<Result> {
  shared[VISITS] ??= new AsyncLocalStorage();
  const rendered = shared[VISITS].run(visit, render).finally(() => underWay.delete(rendered));
  underWay.add(rendered);
  return rendered;
}

/** Whether the caller works for a page. */
export const isVisit = (): boolean => shared[VISITS]?.getStore() !== undefined;

/** Waits for the pages that are being rendered now. */
export async function untilNoVisit(mostMs: number): Promise<void> {
  if (underWay.size > 0) await Promise.race([Promise.allSettled(underWay), sleep(mostMs, undefined, { ref: false })]);
}

export function currentVisit(): Visit {
  const visit = shared[VISITS]?.getStore();
  if (!visit) throw new Error('The pages run inside "harnessmeter serve", not under "next start".');
  return visit;
}
