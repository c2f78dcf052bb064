import { randomInt } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateHistory, type History, type HistoryOptions } from '@/lib/demo/generate';

export interface BenchHistory extends History {
  options: HistoryOptions;
}

export const freshSeed = (): number => randomInt(1e9);

/** Generates a history in `folder`, unless an earlier benchmark left one there. */
export function prepareHistory(folder: string, bytes: number, seed?: number): BenchHistory {
  const manifest = join(folder, 'history.json');
  if (existsSync(manifest)) {
    const kept: BenchHistory = JSON.parse(readFileSync(manifest, 'utf8'));
    if (seed !== undefined && seed !== kept.options.seed) throw new Error(`${folder} holds another seed's history.`);
    return { ...kept, homes: kept.homes.map(({ person }) => ({ person, path: resolve(folder, person) })) };
  }
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new Error(`${folder} holds something other than a finished history. Give --keep an empty folder.`);
  }
  const options = { seed: seed ?? freshSeed(), now: Date.now(), days: 90, people: 4, bytes };
  console.error(`Generating ${bytes / 1e6} MB with seed ${options.seed}`);
  const history = { ...generateHistory(folder, options), options };
  writeFileSync(manifest, JSON.stringify(history, null, 2));
  return history;
}

export function transcriptsOf({ homes }: History): string[] {
  const files = homes.flatMap(({ path }) =>
    readdirSync(path, { recursive: true }).map((file) => join(path, `${file}`)),
  );
  return files.filter((file) => /\.jsonl(\.record)?$/.test(file));
}

/** Reads every file once, so that no program pays for a cold disk. */
export function warm(history: History): void {
  for (const file of transcriptsOf(history)) readFileSync(file);
}

/** The same records as one session in one file, which is the hardest case for memory. */
export function asOneFile(history: BenchHistory, home: string): BenchHistory {
  const session = '00000000-0000-4000-8000-000000000000';
  const folder = join(home, 'projects', 'one');
  mkdirSync(folder, { recursive: true });
  for (const file of transcriptsOf(history)) {
    const lines = readFileSync(file, 'latin1').replaceAll(/"sessionId":"[^"]+"/g, `"sessionId":"${session}"`);
    appendFileSync(join(folder, `${session}.jsonl`), lines, 'latin1');
  }
  return { ...history, homes: [{ person: 'one', path: home }], files: 1 };
}

export function describeHistory({ options, bytes, files, ledger }: BenchHistory): string {
  const calls = Object.values(ledger.toolCalls).reduce((sum, count) => sum + count);
  const counts = { files, sessions: ledger.sessions, requests: ledger.totals.requests, 'tool calls': calls };
  const counted = Object.entries(counts).map(([what, count]) => `${count.toLocaleString('en-US')} ${what}`);
  return `Seed ${options.seed}: ${(bytes / 1e6).toFixed(0)} MB over ${options.days} days, ${counted.join(', ')}.`;
}
