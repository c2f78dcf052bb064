// A collector's state is plain JSON files, each replaced in one step.
import fs from 'node:fs';
import path from 'node:path';
import { parseJson } from '@/collectors/fields';
import { shortHash } from '@/collectors/hash';
import { errorCode } from '@/lib/core/errors';
import { writePrivately } from '@/lib/installation/data-folder';

/** Undefined if the file or folder is not there. */
export function ifPresent<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Nothing, if the file is missing or damaged. */
export const readJson = (file: string): unknown => ifPresent(() => parseJson(fs.readFileSync(file, 'utf8')));

export function writeJson(file: string, value: unknown): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writePrivately(file, JSON.stringify(value));
}

const SHARDS = 64;
const shardOf = (key: string): number => Buffer.from(shortHash(key), 'base64url').readUInt8() % SHARDS;

/** A map kept in several files, so that one change rewrites little. Only the holder of the lock saves it. */
export class Shelf<Value> {
  readonly #folder: string;
  readonly #shards: Map<string, Value>[];
  readonly #changed = new Set<number>();

  constructor(folder: string) {
    this.#folder = folder;
    this.#shards = Array.from({ length: SHARDS }, (_, shard) => {
      const entries = readJson(this.#fileOf(shard));
      return new Map(Array.isArray(entries) ? (entries.filter(Array.isArray) as [string, Value][]) : []);
    });
  }

  #fileOf(shard: number): string {
    return path.join(this.#folder, `${shard}.json`);
  }

  get(key: string): Value | undefined {
    return this.#shards[shardOf(key)]?.get(key);
  }

  /** Undefined removes it. */
  set(key: string, value: Value | undefined): void {
    if (JSON.stringify(this.get(key)) === JSON.stringify(value)) return;
    const shard = shardOf(key);
    if (value === undefined) this.#shards[shard]?.delete(key);
    else this.#shards[shard]?.set(key, value);
    this.#changed.add(shard);
  }

  entries(): [string, Value][] {
    return this.#shards.flatMap((shard) => [...shard]);
  }

  save(): void {
    for (const shard of this.#changed) writeJson(this.#fileOf(shard), [...(this.#shards[shard] ?? [])]);
    this.#changed.clear();
  }
}
