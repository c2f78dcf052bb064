import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateHistory, type History, type HistoryOptions } from '@/lib/demo/generate';
import type { Options } from './options';

export interface BenchHistory extends History {
  options: HistoryOptions;
}

function reuse(folder: string, manifest: string, { seed, bytes }: Options): BenchHistory {
  const kept: BenchHistory = JSON.parse(readFileSync(manifest, 'utf8'));
  if ((seed ?? kept.options.seed) !== kept.options.seed || (bytes ?? kept.options.bytes) !== kept.options.bytes) {
    throw new Error(`${folder} holds a history of another seed or size. Drop those options, or keep it elsewhere.`);
  }
  return { ...kept, homes: kept.homes.map(({ person }) => ({ person, path: resolve(folder, person) })) };
}

/** Generates a history in `folder`, unless an earlier benchmark left one there. */
export function prepareHistory(folder: string, asked: Options): BenchHistory {
  const manifest = join(folder, 'history.json');
  if (existsSync(manifest)) return reuse(folder, manifest, asked);
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Error(`${folder} holds something other than a finished history. Give --keep an empty folder.`);
  }
  const seed = asked.seed ?? randomInt(1e9);
  const options = { seed, now: Date.now(), days: 90, people: 4, bytes: asked.bytes ?? 1e9 };
  console.error(`Generating ${options.bytes / 1e6} MB with seed ${seed}`);
  const history = { ...generateHistory(folder, options), options };
  writeFileSync(manifest, JSON.stringify(history, null, 2));
  return history;
}
