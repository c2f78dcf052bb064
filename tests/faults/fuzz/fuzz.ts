// Feeds every parser mutations of real input. FUZZ_ONLY=TARGET runs one target, and TARGET:CASE starts it at that case.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { type Caps, supervise } from './supervise';

const FULL_SCALE = 8;
/** The server's cap includes its embedded database. */
const CAPS: Caps = { cpuSeconds: 5, childMib: 768, serverMib: 1536 };

/** Under node_modules, so that it finds the packages. */
async function bundleChild() {
  const outfile = path.resolve('node_modules/.cache/faults', `fuzz-${process.pid}.mjs`);
  const entryPoints = ['tests/faults/fuzz/child.ts'];
  await build({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  return outfile;
}

/** A run that notices nothing would pass too, so each run first has to catch these. */
async function missedPlants(script: string, folder: string) {
  const job = { seed: 0, scale: 1, names: '^planted-', folder };
  const failures: string[] = [];
  await supervise(script, job, { cpuSeconds: 0.7, childMib: 256 }, (failure) => failures.push(failure));
  const expected = {
    error: /^planted-error:0 /,
    crash: /^planted-crash:0 crash/,
    hang: /^planted-hang:0 hang/,
    'blow-up': /^planted-blow-up:0 blow-up/,
  };
  return Object.entries(expected).flatMap(([name, pattern]) =>
    failures.some((failure) => pattern.test(failure)) ? [] : [`the planted ${name} was not caught`],
  );
}

export async function fuzz({ seed, quick }: { seed: number; quick: boolean }) {
  const [only, index] = process.env.FUZZ_ONLY?.split(':') ?? [];
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harnessmeter-fuzz-')));
  const script = await bundleChild();
  try {
    const failures = only ? [] : await missedPlants(script, folder);
    const first = index ? { name: only, index: Number(index) } : undefined;
    const job = { seed, scale: quick ? 1 : FULL_SCALE, names: only ? `^(${only})$` : '^(?!planted-)', first, folder };
    const outcome = await supervise(script, job, CAPS, (failure) => {
      failures.push(failure);
      if (only) console.error(failure);
    });
    if (only && outcome.targets.size === 0) failures.push(`no target is called ${only}`);
    const counts = Object.fromEntries([...outcome.targets].map(([name, { cases }]) => [name, cases]));
    return { ...outcome, counts, failures };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.rmSync(script);
  }
}
