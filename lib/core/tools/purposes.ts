// What a tool is for, going by its name, so that two tools for one job can be told from two steps of one task.

import { memoised } from '../memoised';
import { mcpServerOf } from './mcp-names';

export interface ToolPurpose {
  /** Null when the name does not say. */
  verb: Verb | null;
  /** What it works on. */
  nouns: string[];
  server: string | null;
}

const VERBS = {
  get: 'get read fetch retrieve view show load open download describe inspect cat take capture',
  search: 'search find query lookup grep list browse',
  create: 'create add new insert post',
  update: 'update edit write modify patch replace set put save',
  delete: 'delete remove drop',
  run: 'run execute exec',
};
type Verb = keyof typeof VERBS;
const VERB_OF = new Map(
  Object.entries(VERBS).flatMap(([verb, words]) => words.split(' ').map((word) => [word, verb as Verb])),
);
const FILLER = new Set(
  'mcp tool api by for from to in of the all v1 v2 v3 id name content text detail info'.split(' '),
);

const purpose = (verb: Verb, nouns: string): ToolPurpose => ({ verb, nouns: nouns.split(' '), server: null });
export const JOBS = {
  read: purpose('get', 'file'),
  list: purpose('get', 'file directory'),
  search: purpose('search', 'file code pattern symbol'),
  findFile: purpose('search', 'file pattern'),
  edit: purpose('update', 'file'),
  write: purpose('update', 'file'),
  fetch: purpose('get', 'url page web'),
  searchWeb: purpose('search', 'web'),
};
export type Job = keyof typeof JOBS;

/** The clients' own tools, the preferred one first. */
export const DEDICATED_TOOLS: Record<Job, string[]> = {
  read: ['Read', 'NotebookRead', 'read_file'],
  list: ['LS', 'list_directory', 'list_dir'],
  search: ['Grep', 'grep_search', 'search_file_content', 'grep_files'],
  findFile: ['Glob', 'glob'],
  edit: ['Edit', 'MultiEdit', 'NotebookEdit', 'replace', 'apply_patch'],
  write: ['Write', 'write_file'],
  fetch: ['WebFetch', 'web_fetch'],
  searchWeb: ['WebSearch', 'google_web_search', 'web_search'],
};
export const SHELL_TOOLS = ['Bash', 'run_shell_command', 'exec_command', 'shell', 'shell_command', 'local_shell'];

const JOB_OF = new Map(
  Object.entries(DEDICATED_TOOLS).flatMap(([job, tools]) => tools.map((tool) => [tool, job as Job])),
);
export const jobOf = (tool: string): Job | undefined => JOB_OF.get(tool);

/** Lower case and singular, split at separators and capitals. */
export function wordsOf(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => (word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '') : word));
}

/** Null for a client's own tool that has no like. */
export const purposeOf = memoised((tool: string): ToolPurpose | null => {
  const [job, server] = [jobOf(tool), mcpServerOf(tool)];
  if (job) return JOBS[job];
  if (!server) return null;
  const serverWords = wordsOf(server);
  const words = wordsOf(tool.slice(`mcp__${server}__`.length));
  const [first, second] = words.filter((word) => VERB_OF.has(word));
  // To run a query is to query.
  const verbWord = second && VERB_OF.get(first ?? '') === 'run' ? second : first;
  const nouns = words.filter((word) => ![first, verbWord, ...serverWords].includes(word) && !FILLER.has(word));
  return { verb: VERB_OF.get(verbWord ?? '') ?? null, nouns, server };
});

export const onlyLooks = ({ verb }: ToolPurpose): boolean => verb === 'get' || verb === 'search';

const sameNouns = (a: ToolPurpose, b: ToolPurpose): boolean => a.nouns.toSorted().join() === b.nouns.toSorted().join();

/** Whether either could be taken for the other, given that both were aimed at one target. */
export function areSiblings(a: ToolPurpose, b: ToolPurpose): boolean {
  if (a.verb && b.verb && a.verb !== b.verb && !(onlyLooks(a) && onlyLooks(b))) return false;
  // A name that is only a noun, such as `snapshot`, gets that thing.
  if (!a.verb !== !b.verb) return (onlyLooks(a) || onlyLooks(b)) && sameNouns(a, b);
  if (!a.verb) return sameNouns(a, b);
  if (a.nouns.some((noun) => b.nouns.includes(noun))) return true;
  if (a.verb !== b.verb) return false;
  return a.nouns.length === 0 || b.nouns.length === 0 || (!!a.server && !!b.server && a.server !== b.server);
}

/** A wiki's `get_page` is not the web's, and a design tool's files are not the disk's. */
const GENERAL_SERVER = /file|^fs$|fetch|web|search|grep|desktop/i;

/** Whether the names alone say the same thing. The clients' own tools are not held against each other. */
export function namesOverlap(a: ToolPurpose, b: ToolPurpose): boolean {
  if (a.verb !== b.verb || (!a.server && !b.server)) return false;
  if (!a.server || !b.server) {
    const [added, own] = a.server ? [a, b] : [b, a];
    return (
      GENERAL_SERVER.test(added.server ?? '') &&
      added.nouns.length > 0 &&
      added.nouns.every((noun) => own.nouns.includes(noun))
    );
  }
  return sameNouns(a, b) && (a.verb !== null || a.nouns.length > 0);
}
