import { availableParallelism, cpus, totalmem } from 'node:os';
import type { BenchHistory } from './history';
import { SAMPLE_MS, type Sample } from './measure';
import { HAS_PROC } from './processes';
import { BASELINE, type Bench } from './round';

const COLUMNS: { measure: keyof Sample; title: string; show(value: number): string }[] = [
  { measure: 'wallSeconds', title: 'Wall s', show: (seconds) => seconds.toFixed(3) },
  { measure: 'cpuSeconds', title: 'CPU s', show: (seconds) => seconds.toFixed(2) },
  { measure: 'peakBytes', title: 'Peak MB', show: (bytes) => (bytes / 1e6).toFixed(0) },
];

function median(samples: Sample[], measure: keyof Sample): number | undefined {
  const values = samples.flatMap((sample) => sample[measure] ?? []).sort((a, b) => a - b);
  if (values.length === 0) return undefined;
  return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}

function table({ samples }: Bench): string {
  const header = ['Step', ...COLUMNS.flatMap(({ title }) => [title, '× ccusage'])];
  const rows = [...samples].map(([step, own]) => [
    step,
    ...COLUMNS.flatMap(({ measure, show }) => {
      const [value, baseline] = [own, samples.get(BASELINE) ?? []].map((each) => median(each, measure));
      return value === undefined || !baseline ? ['', ''] : [show(value), (value / baseline).toFixed(2)];
    }),
  ]);
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? '' : ':').padStart(width, '-'));
  const pad = (cell: string, column: number) => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column]);
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

function describeHistory({ options, bytes, files, homes, ledger }: BenchHistory): string {
  const { requests } = ledger.totals;
  const calls = Object.values(ledger.toolCalls).reduce((sum, count) => sum + count);
  const counts = { homes: homes.length, files, sessions: ledger.sessions, requests, 'tool calls': calls };
  const counted = Object.entries(counts).map(([what, count]) => `${count.toLocaleString('en-US')} ${what}`);
  const size = `${(bytes / 1e6).toFixed(0)} MB over ${options.days} days`;
  return `History: seed ${options.seed}, ${size}, ${counted.join(', ')}, ${(bytes / requests / 1e3).toFixed(1)} kB a request.`;
}

function describeMachine(): string {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  return `Machine: ${hardware}, ${process.platform} ${process.arch}, Node ${process.version}.`;
}

export function summarise(bench: Bench, history: BenchHistory, runs: number): string {
  return [
    describeMachine(),
    describeHistory(history),
    '',
    table(bench),
    '',
    `Medians of ${runs} interleaved runs; a ratio under 1 beats ccusage. Each GET is the first of its path on a new server.`,
    HAS_PROC
      ? `CPU and memory cover each command's process tree (for ccusage, its Node launcher and its binary), and the server's while it runs. Memory is sampled every ${SAMPLE_MS} ms.`
      : "CPU and memory are not measured here: they need Linux's /proc.",
    ...(bench.databaseUrl ? ["The Postgres server's own CPU and memory are not counted."] : []),
    "Every report's totals equal the generator's ledger.",
    bench.ccusageVerdict,
    ...[...bench.failures].map(([step, reason]) => `${step} failed: ${reason}.`),
  ].join('\n');
}
