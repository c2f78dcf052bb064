export { median } from '../support/median';

export interface Target {
  work: string;
  target: string;
  measured: string;
  met: boolean;
}

/** One part of the benchmark's report. */
export interface Section {
  text: string;
  targets: Target[];
}

/** Markdown that also lines up on a terminal. The first `textColumns` are set left, and the figures right. */
export function table(header: string[], rows: string[][], textColumns = 1): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column < textColumns ? '' : ':').padStart(width, '-'));
  const pad = (cell: string, column: number) => cell[column < textColumns ? 'padEnd' : 'padStart'](widths[column]);
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}
