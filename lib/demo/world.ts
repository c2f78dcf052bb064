import type { Disk } from './disk';
import type { Ledger } from './ledger';
import type { Random } from './random';
import type { Text } from './text';

/** What every session of one history shares. */
export interface World {
  folder: string;
  now: number;
  random: Random;
  text: Text;
  disk: Disk;
  ledger: Ledger;
  /** How many times longer than the demo's its threads run. */
  stretch: number;
  /** The share of a main thread's steps that start a subagent. */
  delegationRate: number;
}

/** How much a session may write, in requests or in bytes. */
export interface Budget {
  /** From 0, passing 1 when it is used up. */
  spent(): number;
  /** Whether that many more bytes would stay within it. */
  fits(bytes: number): boolean;
}

export function requestBudget({ ledger }: World, requests: number): Budget {
  const before = ledger.totals.requests;
  return { spent: () => (ledger.totals.requests - before) / requests, fits: () => true };
}

export function byteBudget({ disk }: World, bytes: number): Budget {
  const before = disk.bytes;
  return { spent: () => (disk.bytes - before) / bytes, fits: (more) => disk.bytes - before + more < bytes };
}
