// What the commands that show one route's answer have in common.

import { searchParamsOf } from '@/lib/core/params';
import { systemZone } from '@/lib/core/system-zone';
import { type StorageOptions, withBackend } from './backend';
import { printJson } from './output';

/** A command's options. Those besides the format and the storage are its route's parameters. */
export interface ViewOptions extends StorageOptions {
  format: 'table' | 'json' | 'csv';
  [parameter: string]: string | string[] | number | boolean | undefined;
}

export function paramsOf({ format, dataDir, databaseUrl, ...query }: ViewOptions): URLSearchParams {
  // A server may run in another zone than this shell's.
  return searchParamsOf({ ...query, tz: query.tz ?? systemZone() });
}

/** Prints the route's own JSON, its rows as CSV, or whatever `print` makes of it. */
export async function showRoute<Answer extends object>(
  route: string,
  options: ViewOptions,
  print: (answer: Answer) => Promise<void>,
  rowsOf = (answer: Answer): object[] => (answer as { rows: object[] }).rows,
): Promise<void> {
  const answer = await withBackend(route, options, ({ api }) => api<Answer>('GET', `${route}?${paramsOf(options)}`));
  if (options.format === 'json') printJson(answer);
  else if (options.format === 'csv') process.stdout.write((await import('@/lib/core/csv')).toCsv(rowsOf(answer)));
  else await print(answer);
}
