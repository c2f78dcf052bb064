// Shell commands that do just what a dedicated tool does. Anything more, such as a pipeline, is the shell's own work.
import { parse } from 'shell-quote';
import type { Job } from '@/lib/core/tools/purposes';

export interface ShellJob {
  job: Job;
  /** A path, pattern or address. */
  target: string;
  /** Where a leading `cd` went. */
  folder?: string;
  /** The dedicated tool would have given the same. */
  replaceable: boolean;
}

type Reading = Pick<ShellJob, 'job' | 'target' | 'replaceable'> | null;

const MOST_CHARS = 1000;
const CANDIDATE =
  /^\s*(?:cd\s+("[^"]*"|'[^']*'|\S+)\s*&&\s*)?((?:cat|head|tail|sed|grep|egrep|rg|find|ls|curl|wget)\s[\s\S]*)/;
const WRITTEN_FILE = /^cat\s+(?:>\s*(\S+)\s+<<\s*-?\s*['"]?(\w+)['"]?|<<\s*-?\s*['"]?(\w+)['"]?\s+>\s*(\S+))\s*\n/;
/** Dropping errors and cutting the output short change nothing about the job. */
const INCIDENTAL = /(\s+2>\s*(\/dev\/null|&1))?(\s*\|\s*head(\s+-n)?(\s+-?\d+)?)?\s*$/;
/** Live views of the system, which the file tools are not for. */
const NOT_A_FILE = /^\/(proc|sys|dev)\/|[*?$`]/;

const LOG_FILE = /\.(log|out|output|jsonl)$|\/logs?\//;

const isOption = (word: string): boolean => word.startsWith('-');
const operands = (words: string[]): string[] => words.filter((word) => !isOption(word));

function oneFile(job: Job, [file, ...more]: string[], replaceable = true): Reading {
  return file && more.length === 0 && !NOT_A_FILE.test(file) ? { job, target: file, replaceable } : null;
}

function readEnd(words: string[]): Reading {
  const inLines = words.filter(isOption).every((option) => /^-n?\d*$/.test(option));
  return inLines
    ? oneFile(
        'read',
        operands(words).filter((word) => !/^\+?\d+$/.test(word)),
      )
    : null;
}

function readSed(words: string[]): Reading {
  const [script = '', ...files] = operands(words).filter(Boolean);
  if (words.includes('-n') && /^\d+(,(\d+|\$))?p$/.test(script)) return oneFile('read', files);
  return words.some((word) => word.startsWith('-i')) && /^(\d+)?s\W/.test(script) ? oneFile('edit', files) : null;
}

const SEARCH_OPTION =
  /^(-[rRnilcEFHIsSw]+|-[rRnilE]*[ABC]\d*|-[et]|-g|--(include|glob|type|line-number|ignore-case|files-with-matches|no-heading|color)(=.*)?)$/;
const TAKES_VALUE = /^(-[rRnilE]*[ABC]|-[tg]|--(include|glob|type))$/;

function readSearch(words: string[]): Reading {
  const [pattern] = words.filter((word, index) => !isOption(word) && !TAKES_VALUE.test(words[index - 1] ?? ''));
  const replaceable = words.filter(isOption).every((option) => SEARCH_OPTION.test(option));
  return pattern && !words.includes('--files') ? { job: 'search', target: pattern, replaceable } : null;
}

function readFind(words: string[]): Reading {
  const pattern = words[words.findIndex((word) => word === '-name' || word === '-iname') + 1];
  if (!pattern || pattern === words[0]) return null;
  const plain = words.every(
    (word, index) => !isOption(word) || /^-(name|o)$/.test(word) || (word === '-type' && words[index + 1] === 'f'),
  );
  return { job: 'findFile', target: pattern, replaceable: plain };
}

function readDownload(words: string[]): Reading {
  const target = words.find((word) => /^https?:\/\//.test(word));
  const sends = words.some((word) => /^(-[XdFT]|--(data|request|json|form|upload))/.test(word));
  // A fetch tool gives a summary, not the bytes.
  return target && !sends ? { job: 'fetch', target, replaceable: false } : null;
}

const READERS: Record<string, (words: string[]) => Reading> = {
  cat: (words) => (words.every((word) => !isOption(word) || word === '-n') ? oneFile('read', operands(words)) : null),
  head: readEnd,
  // A read tool cannot start from the end of a log whose length is unknown.
  tail: (words) => (words.some((word) => LOG_FILE.test(word)) ? null : readEnd(words)),
  ls: (words) => oneFile('list', operands(words), false),
  sed: readSed,
  grep: readSearch,
  egrep: readSearch,
  rg: readSearch,
  find: readFind,
  curl: readDownload,
  wget: readDownload,
};

function readSimple(command: string): Reading {
  const written = command.slice(0, MOST_CHARS).match(WRITTEN_FILE);
  if (written) {
    const alone = command.trimEnd().endsWith(`\n${written[2] ?? written[3]}`);
    return alone ? oneFile('write', [written[1] ?? written[4] ?? '']) : null;
  }
  if (command.length > MOST_CHARS || /\n|\$[({]|`/.test(command.trim())) return null;
  const words = parse(command.replace(INCIDENTAL, ''), (variable) => `$${variable}`).map((word) =>
    typeof word === 'object' && 'pattern' in word ? word.pattern : word,
  );
  if (!words.every((word) => typeof word === 'string')) return null;
  const [program = '', ...rest] = words;
  return READERS[program]?.(rest) ?? null;
}

export function shellJobOf(command: string): ShellJob | null {
  const [, folder, simple] = command.match(CANDIDATE) ?? [];
  const reading = simple ? readSimple(simple) : null;
  return reading && { folder: folder?.replace(/^["']|["']$/g, ''), ...reading };
}
