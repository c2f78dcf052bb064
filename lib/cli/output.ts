import type { ImportProgress } from '@/lib/core/answers';
import { formatBytes } from '@/lib/core/format';
import { printable } from '@/lib/core/text';

const BAR_WIDTH = 28;
const CLEAR_LINE = '\r\x1b[K';

type Log = (message: string, weight: 'info' | 'warn' | 'error') => void;

let log: Log | undefined;

export function sayThrough(structured: Log): void {
  log = structured;
}

/** Whoever runs it from a clone has no `harnessmeter` command, so advice names what they can type. */
export function asTyped(advice: string): string {
  const { npm_package_name: name, npm_lifecycle_event: script } = process.env;
  return name === 'harnessmeter' && script === 'start' ? advice.replaceAll('"harnessmeter ', '"npm start -- ') : advice;
}

function tell(...[message, weight]: Parameters<Log>): void {
  if (log) log(message, weight);
  else process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${printable(asTyped(message))}\n`);
}

/** A message for the person. Results go to standard output instead. */
export const say = (message: string): void => tell(message, 'info');
/** These two differ from `say` only in a structured log. */
export const warn = (message: string): void => tell(message, 'warn');
export const complain = (message: string): void => tell(message, 'error');

/** Drawn only on a terminal. The next message replaces it. */
export function showProgress({ doneBytes, totalBytes, doneFiles, totalFiles }: ImportProgress): void {
  if (log || !process.stderr.isTTY) return;
  const share = totalBytes > 0 ? doneBytes / totalBytes : 0;
  const bar = '█'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '░');
  const line = `${bar} ${Math.floor(share * 100)}% of ${formatBytes(totalBytes)}, ${doneFiles}/${totalFiles} files`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

/** Columns from `firstNumeric` on are aligned right. */
export async function tableOf(head: string[], rows: string[][], firstNumeric = head.length): Promise<string> {
  const { default: Table } = await import('cli-table3');
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column < firstNumeric ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows);
  return `${table.toString()}\n`;
}

export async function printTable(...table: Parameters<typeof tableOf>): Promise<void> {
  process.stdout.write(await tableOf(...table));
}

export function printLines(...lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
