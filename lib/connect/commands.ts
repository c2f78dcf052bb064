// The shell commands that go into a client's settings, and how to read them back.
import { SCRIPT_NAME } from '@/lib/core/harness/own-hook';

/** Node is named by its path: a client started from a desktop or an editor may not find it. */
export interface Runner {
  node: string;
  script: string;
}

const WORD = String.raw`'(?:[^']|'\\'')*'`;
const RUNNER = new RegExp(String.raw`(${WORD}|node) (${WORD}|"[^"]*") [\w-]+(?: |$)`);
const TAP = String.raw`${WORD} ${WORD} [\w-]+ --status-line`;
const ALONE = new RegExp(String.raw`^${TAP} >/dev/null 2>&1 \|\| true$`);
const WRAPPING = new RegExp(String.raw`^(\{ ${TAP} 2>/dev/null \|\| cat; \} \| eval )(${WORD})$`);
/** The event is read first, because a client closes the pipe as soon as its hook has ended. */
const DETACH = 'hm_event=$(cat); { printf %s "$hm_event" | "$@"; } >/dev/null 2>&1 &';

const quote = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;
const unquote = (word: string): string => word.slice(1, -1).replaceAll(String.raw`'\''`, "'");
const run = ({ node, script }: Runner, client: string): string => `${quote(node)} ${quote(script)} ${client}`;

export const hasPosixShell = process.platform !== 'win32';

export const isOurs = (command: unknown): command is string =>
  typeof command === 'string' && command.includes(SCRIPT_NAME);

/** Silent and successful even once Node or the script is gone. */
export function hookCommand(runner: Runner, client: string, asynchronous: boolean): string {
  // The one form that cmd, PowerShell and Git Bash all read alike.
  if (!hasPosixShell) return `node "${runner.script.replaceAll('\\', '/')}" ${client}`;
  if (asynchronous) return `${run(runner, client)} 2>/dev/null || true`;
  return `sh -c ${quote(DETACH)} sh ${run(runner, client)}`;
}

/**
 * The hook copies its input to the user's own command, which so keeps its shell, output and exit status. If the hook
 * cannot start, `cat` does the copying.
 */
export function statusCommand(runner: Runner, client: string, own?: string): string {
  const tap = `${run(runner, client)} --status-line`;
  return own === undefined ? `${tap} >/dev/null 2>&1 || true` : `{ ${tap} 2>/dev/null || cat; } | eval ${quote(own)}`;
}

/** Undefined unless it is exactly as `statusCommand` made it: what someone has built around ours is theirs. */
export function readStatusCommand(command: string): { own?: string } | undefined {
  const word = command.match(WRAPPING)?.[2];
  if (!isOurs(command) || !(word || ALONE.test(command))) return undefined;
  return { own: word && unquote(word) };
}

/** The files that one of our commands needs. */
export function filesRunBy(command: string): string[] {
  const words = command.match(RUNNER)?.slice(1) ?? [];
  return words.filter((word) => word !== 'node').map(unquote);
}

/** For showing: the user's own command may hold a secret. */
export const withoutWrapped = (command: string): string => command.replace(WRAPPING, '$1YOUR_COMMAND');
