// Importing a history and reporting on it, beside ccusage on the same files.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Bench, type Engine, withSite } from './bench';
import { CCUSAGE, compareCcusage, installCcusage } from './ccusage';
import { asOneFile, type BenchHistory, describeHistory, transcriptsOf, warm } from './history';
import { measureNode } from './measure';
import type { Section, Target } from './section';
import { Steps } from './steps';

const LARGE = 10;
/** A report is over so soon that one sample says little. */
const REPORTS = 5;
const MOST_IMPORT = { embedded: 2, Postgres: 1 };

async function measurePeers(bench: Bench, history: BenchHistory, steps: Steps): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: bench.scratch, TZ: 'UTC' };
  const list = join(bench.scratch, 'files.json');
  writeFileSync(list, JSON.stringify(transcriptsOf(history)));
  warm(history);
  await steps.take(
    '`JSON.parse` of each line, and no more',
    measureNode([resolve('tests/bench/parse-only.mjs'), list], env),
  );
  const theirEnv = { ...env, CLAUDE_CONFIG_DIR: history.homes.map(({ path }) => path).join(',') };
  const theirs = await steps.take(CCUSAGE, measureNode([installCcusage(), 'daily', '--offline', '--json'], theirEnv));
  return compareCcusage(theirs, history.ledger);
}

function measureEngine(bench: Bench, engine: Engine, history: BenchHistory, steps: Steps): Promise<void> {
  const take: Steps['take'] = (step, measuring) => steps.take(`${step}, ${engine.name}`, measuring);
  return withSite(bench, engine, async (site) => {
    await take('Creating the database', site.run('report'));
    warm(history);
    await take('First import', site.import(history));
    await take('Import again', site.import(history));
    for (let run = 0; run < REPORTS; run += 1) await take('`report`', site.report(history));
    await site.serving(async () => {
      await take('Deriving the analyses', site.derive());
      for (let run = 0; run < REPORTS; run += 1) {
        await take('`report` while serving', site.report(history));
        await take('Import again while serving', site.import(history));
      }
    });
  });
}

/** Every step starts from nothing in each run, so that a change in the machine's load falls on both programs alike. */
async function measure(bench: Bench, history: BenchHistory, runs: number): Promise<{ steps: Steps; text: string }> {
  const steps = new Steps();
  let verdict = '';
  for (let run = 0; run < runs; run += 1) {
    verdict = await measurePeers(bench, history, steps);
    for (const engine of bench.engines) await measureEngine(bench, engine, history, steps);
  }
  const method = runs > 1 ? `Medians of ${runs} interleaved runs.` : 'One run.';
  return { steps, text: `${describeHistory(history)} ${method} ${verdict}\n\n${steps.table(CCUSAGE)}` };
}

function faster(steps: Steps, step: string, times: number, work = step): Target {
  const ratio = steps.of(CCUSAGE) / steps.of(step);
  return {
    work,
    target: `${times} times faster than ccusage`,
    measured: `${ratio.toFixed(1)} times`,
    met: ratio >= times,
  };
}

function usualTargets({ name }: Engine, steps: Steps): Target[] {
  const ratio = steps.of(`First import, ${name}`) / steps.of(CCUSAGE);
  return [
    {
      work: `First import, ${name}`,
      target: `At most ${MOST_IMPORT[name]} × ccusage's time`,
      measured: `${ratio.toFixed(2)} ×`,
      met: ratio <= MOST_IMPORT[name],
    },
    faster(steps, `\`report\` while serving, ${name}`, 10),
    faster(steps, `\`report\`, ${name}`, 2, `\`report\` with no server, ${name}`),
    faster(steps, `Import again while serving, ${name}`, 5),
  ];
}

function growthTarget(what: string, { name }: Engine, usual: Steps, other: Steps, times: number): Target {
  const step = `First import, ${name}`;
  const [time, peak] = [other.of(step) / usual.of(step), other.of(step, 'peakBytes')];
  const memory = peak / usual.of(step, 'peakBytes');
  return {
    work: `Import of ${what}, ${name}`,
    target: `Time linear (${times} ×, within a quarter); memory within 1.25 × and 1 GB`,
    measured: `${time.toFixed(2)} × the time; ${memory.toFixed(2)} × the memory, ${(peak / 1e6).toFixed(0)} MB`,
    met: time <= 1.25 * times && memory <= 1.25 && peak < 1e9,
  };
}

let usual: ReturnType<typeof measure> | undefined;
const measureUsual = (bench: Bench) => {
  usual ??= measure(bench, bench.history(), bench.runs);
  return usual;
};

export async function benchImports(bench: Bench): Promise<Section> {
  const { steps, text } = await measureUsual(bench);
  return { text, targets: bench.engines.flatMap((engine) => usualTargets(engine, steps)) };
}

export async function benchLarge(bench: Bench): Promise<Section> {
  const { steps, text } = await measure(bench, bench.history(LARGE), 1);
  const base = (await measureUsual(bench)).steps;
  const targets = bench.engines.flatMap((engine) => [
    faster(
      steps,
      `\`report\` while serving, ${engine.name}`,
      50,
      `\`report\` while serving ${LARGE} times the history, ${engine.name}`,
    ),
    growthTarget(`${LARGE} times the history`, engine, base, steps, LARGE),
  ]);
  return { text, targets };
}

export async function benchOneFile(bench: Bench): Promise<Section> {
  const history = asOneFile(bench.history(), join(bench.scratch, 'one-file'));
  const steps = new Steps();
  for (const engine of bench.engines) await measureEngine(bench, engine, history, steps);
  const base = (await measureUsual(bench)).steps;
  return {
    text: `The usual history's records, as one session in one file. One run.\n\n${steps.table()}`,
    targets: bench.engines.map((engine) => growthTarget('the history as one file', engine, base, steps, 1)),
  };
}
