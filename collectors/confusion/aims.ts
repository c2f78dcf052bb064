// What a call was aimed at. Targets leave this file only as short checksums, which tell alike from unlike and no more.
import path from 'node:path/posix';
import { crc32 } from 'node:zlib';
import { type Job, jobOf, SHELL_TOOLS } from '@/lib/core/tools/purposes';
import { list, text } from '../fields';
import type { Json } from '../format';
import { shellJobOf } from './shell';

export interface Aim {
  /** Set for a shell command that does a dedicated tool's job. */
  job: Job | null;
  replaceable: boolean;
  targets: number[];
}

const MOST_TARGETS = 4;
const MOST_TARGET_CHARS = 500;
/** Arguments that say how, not what. */
const MANNER =
  /limit|page_?(size|token)?$|offset|cursor|count|max|sort|order|format|mode|timeout|depth|prompt|reason|description|fields/i;
const SPOT = /^(\/|\.\.?\/)/;

/** `**` and `*` around a name, and escapes within it, are how two tools spell one search. */
const asPattern = (pattern: string): string => pattern.replace(/^(\*\*\/)?\**|\**$|\\/g, '').toLowerCase();

function targetOf(job: Job, target: string, folder: string): number[] {
  if (!target) return [];
  if (target.length > MOST_TARGET_CHARS) return [crc32(target)];
  const isPath = job === 'read' || job === 'list' || job === 'edit' || job === 'write';
  return [crc32(isPath ? path.resolve('/', folder, target) : asPattern(target))];
}

/** Older Codex gives `["bash", "-lc", COMMAND]`. */
export const commandOf = ({ command, cmd }: Json): string => text(command ?? cmd) || text(list(command).at(-1));

function targetsOfArguments(input: Json, folder: string): number[] {
  const values = Object.entries(input).flatMap(([key, value]) =>
    !MANNER.test(key) && (typeof value === 'string' || typeof value === 'number') ? [String(value)] : [],
  );
  return values
    .filter((value) => value.length <= MOST_TARGET_CHARS)
    .slice(0, MOST_TARGETS)
    .flatMap((value) => targetOf(SPOT.test(value) ? 'read' : 'search', value, folder));
}

export function aimOf(tool: string, input: Json, folder: string): Aim {
  if (SHELL_TOOLS.includes(tool)) {
    const shell = shellJobOf(commandOf(input));
    if (!shell) return { job: null, replaceable: false, targets: [] };
    const { job, target, replaceable } = shell;
    return { job, replaceable, targets: targetOf(job, target, path.resolve('/', folder, shell.folder ?? '')) };
  }
  const job = jobOf(tool);
  const named =
    input.pattern ?? input.file_path ?? input.notebook_path ?? input.url ?? input.query ?? input.absolute_path;
  const targets = job
    ? targetOf(job, text(named ?? input.path ?? input.dir_path), folder)
    : tool.startsWith('mcp__')
      ? targetsOfArguments(input, folder)
      : [];
  return { job: null, replaceable: false, targets };
}

/** One call may name more than the other, such as the repository as well as the path. */
export function sameTarget(a: number[], b: number[]): boolean {
  const [fewer, more] = a.length <= b.length ? [a, b] : [b, a];
  return fewer.length > 0 && fewer.every((target) => more.includes(target));
}
