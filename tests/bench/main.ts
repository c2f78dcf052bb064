import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { benchAlerts } from './alerts';
import type { Bench } from './bench';
import { benchBusy } from './busy';
import { benchCommands } from './commands';
import { checkUnused } from './database';
import { freshSeed, prepareHistory } from './history';
import { benchHook } from './hook';
import { benchIdle } from './idle';
import { benchImports, benchLarge, benchOneFile } from './imports';
import { type Options, parseOptions } from './options';
import { benchPages } from './pages';
import { benchReads } from './reads';
import { benchReceivers } from './receiver';
import { type Section, type Target, table } from './section';
import { benchTimeline } from './timeline';

const PARTS: Record<string, (bench: Bench) => Promise<Section>> = {
  imports: benchImports,
  'one-file': benchOneFile,
  large: benchLarge,
  receivers: benchReceivers,
  busy: benchBusy,
  commands: benchCommands,
  reads: benchReads,
  pages: benchPages,
  timeline: benchTimeline,
  hook: benchHook,
  alerts: benchAlerts,
  idle: benchIdle,
};

function benchOf({ bytes, seed, keep, runs, requests, databaseUrl }: Options, scratch: string): Bench {
  const history = (times = 1) =>
    prepareHistory(join(keep ?? scratch, `${(bytes * times) / 1e6}MB`), bytes * times, seed);
  const engines: Bench['engines'] = [{ name: 'embedded' }];
  if (databaseUrl) engines.push({ name: 'Postgres', url: databaseUrl });
  return { scratch, seed: seed ?? freshSeed(), runs, requests, databaseUrl, engines, history };
}

function describeMachine(): string {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.version}.`;
}

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2));
  const names = options.only ?? Object.keys(PARTS);
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown !== undefined) throw new Error(`--only takes ${Object.keys(PARTS).join(', ')}, not "${unknown}".`);
  if (options.databaseUrl) await checkUnused(options.databaseUrl);
  const bench = benchOf(options, mkdtempSync(join(tmpdir(), 'harnessmeter-bench-')));
  console.log(`${describeMachine()} The seed of reads and pages is ${bench.seed}.`);

  const targets: Target[] = [];
  for (const name of names) {
    const start = performance.now();
    // One part's failure does not cost the others' figures.
    const section = await PARTS[name](bench).catch((error): Section => {
      process.exitCode = 1;
      return { text: `It failed: ${error.stack}`, targets: [] };
    });
    console.log(`\n## ${name} (${((performance.now() - start) / 1000).toFixed(0)} s)\n\n${section.text}`);
    targets.push(...section.targets);
  }
  rmSync(bench.scratch, { recursive: true, force: true });
  const rows = targets.map(({ work, target, measured, met }) => [work, target, measured, met ? 'yes' : 'no']);
  console.log(`\n## Targets\n\n${table(['Work', 'Target', 'Measured', 'Met'], rows, 4)}`);
}

main().catch((error) => {
  console.error(error.message || String(error));
  process.exitCode = 1;
});
