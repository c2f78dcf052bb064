import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '@/lib/core/errors';
import type { Random } from '@/lib/demo/random';
import type { Api } from './api';

export interface Ground {
  /** An empty folder of the target's own. */
  folder: string;
  api: Api;
}

export interface Target {
  /** In the quick run. A target that lists its cases has all of them tried in the full run, or if it gives no number. */
  cases?: number;
  prepare(ground: Ground): TryCase | TryCase[] | Promise<TryCase | TryCase[]>;
}

/** Throws if the product fails the case. Returns false if the product refused the input. */
type TryCase = (random: Random, index: number) => unknown;

/** The product's own refusal is a pass, and gives undefined. Any other error is a failure. */
export async function unlessRefused<Result>(work: () => Result, isRefusal: (error: unknown) => boolean = isUserError) {
  try {
    return await work();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    assertClear(error.message);
  }
}

export function assertClear(message: string) {
  assert(message.length < 2000, `a refusal of ${message.length} characters: ${message.slice(0, 100)}`);
  assert(!/call stack|Cannot read prop|is not a function|is not iterable/.test(message), `unclear: ${message}`);
}

export function fixtures(pattern: RegExp) {
  const root = path.resolve('tests/fixtures');
  const names = fs.readdirSync(root, { recursive: true }) as string[];
  const found = names.filter((name) => pattern.test(name)).sort();
  assert(found.length > 0, `no fixture matches ${pattern}`);
  return found.map((name) => path.join(root, name));
}

export const linesOf = (file: string) => fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
