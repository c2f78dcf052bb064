// How the latest round went, for commands to show, and how a command asks the running collector for another.
import path from 'node:path';
import { z } from 'zod';
import { describeError, isUserError } from '@/lib/core/errors';
import type { Collector } from './collector';
import { Unavailable } from './server-link';
import { readJson, writeJson } from './stored';

const statusSchema = z.object({
  /** The latest request that the round answers. */
  request: z.string().nullable(),
  sent: z.object({ facts: z.int(), inventories: z.int() }),
  /** When all that was approved had last been acknowledged. */
  caughtUpAt: z.int().nullable(),
  /** `passing` needs nothing from the person. */
  problem: z.object({ message: z.string(), passing: z.boolean(), retryAfterMs: z.number() }).nullable(),
  /** Why telemetry is not being taken. */
  deaf: z.string().nullable(),
});
export type Status = z.infer<typeof statusSchema>;

const statusIn = (folder: string): string => path.join(folder, 'status.json');
const requestIn = (folder: string): string => path.join(folder, 'request.json');

export const readStatus = (folder: string): Status | undefined =>
  statusSchema.safeParse(readJson(statusIn(folder))).data;

export const readRequest = (folder: string): string | null =>
  z.string().safeParse(readJson(requestIn(folder))).data ?? null;

export function requestRound(folder: string): void {
  writeJson(requestIn(folder), `${Date.now()} ${process.pid} ${performance.now()}`);
}

export function problemOf(error: unknown): NonNullable<Status['problem']> {
  const cause = isUserError(error) ? error.message : `Collecting failed: ${describeError(error)}.`;
  const passing = error instanceof Unavailable;
  const message = `${cause} What has not been sent is kept on this machine.`;
  return { message, passing, retryAfterMs: passing ? error.retryAfterMs : 0 };
}

interface Round {
  signal?: AbortSignal;
  routine?: boolean;
  deaf?: string | null;
}

export async function recordRound(folder: string, collector: Collector, round: Round = {}): Promise<Status> {
  const status: Status = {
    request: readRequest(folder),
    sent: { facts: 0, inventories: 0 },
    problem: null,
    caughtUpAt: readStatus(folder)?.caughtUpAt ?? null,
    deaf: round.deaf ?? null,
  };
  try {
    status.sent = await collector.round(round.routine);
    status.caughtUpAt = Date.now();
  } catch (error) {
    round.signal?.throwIfAborted();
    status.problem = problemOf(error);
  }
  writeJson(statusIn(folder), status);
  return status;
}
