import { parseArgs } from 'node:util';

export interface Options {
  bytes: number;
  /** Undefined unless asked for, so that a kept history can supply its own. */
  seed?: number;
  runs: number;
  requests?: number;
  databaseUrl?: string;
  keep?: string;
  only?: string[];
}

function parseSize(size: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([MG])B$/i.exec(size) ?? [];
  const bytes = Number(amount) * (unit?.toUpperCase() === 'G' ? 1e9 : 1e6);
  if (!(bytes >= 10e6)) throw new Error(`"${size}" is not a size of 10MB or more. Write it like 100MB or 1GB.`);
  return bytes;
}

function parseWhole(name: string, value: string, least: number): number {
  if (/^\d+$/.test(value) && Number(value) >= least) return Number(value);
  throw new Error(`--${name} needs a whole number of at least ${least}, not "${value}".`);
}

export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const options = { size: text, seed: text, runs: text, requests: text, 'database-url': text, keep: text, only: text };
  const { values } = parseArgs({ args, options });
  return {
    bytes: parseSize(values.size ?? '1GB'),
    seed: values.seed === undefined ? undefined : parseWhole('seed', values.seed, 0),
    runs: parseWhole('runs', values.runs ?? '3', 1),
    requests: values.requests === undefined ? undefined : parseWhole('requests', values.requests, 10_000),
    databaseUrl: values['database-url'],
    keep: values.keep,
    only: values.only?.split(','),
  };
}
