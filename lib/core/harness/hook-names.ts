import { parse } from 'shell-quote';
import { memoised } from '../memoised';

/** Programs that only start another, and the words that they take before its name. */
const LAUNCHER =
  /^(env|exec|sh|bash|zsh|python[\d.]*|node|deno|bun|bunx|npx|tsx|uvx?|pnpm|npm|yarn|ruby|perl|pwsh|powershell|run|dlx)$/;
const PLAIN_NAME = /^[\p{L}\p{N}_.@+-]{1,80}$/u;
const MOST_COMMAND_CHARS = 4096;

const baseName = (word: string): string => word.split(/[\\/]/).at(-1) ?? '';

function wordsOf(command: string): unknown[] {
  try {
    // Variables stay as they are written, and a Windows path keeps its separators.
    return parse(command.slice(0, MOST_COMMAND_CHARS).replace(/\\(?=[\w.])/g, '/'), (variable) => `$${variable}`);
  } catch {
    return [];
  }
}

/** The word of a hook's command that names what it runs, as written. What follows it is arguments, which can be secret. */
export function hookProgram(command: string): string | null {
  let launcher: string | null = null;
  let changingFolder = false;
  for (const word of wordsOf(command)) {
    if (typeof word !== 'string' && !changingFolder) break;
    if (changingFolder || word === 'cd') changingFolder = typeof word === 'string';
    else if (typeof word !== 'string' || /^\w+=/.test(word)) continue;
    // The next word is code.
    else if (/^-(\w*c|e|-eval|Command)$/.test(word) || (word.startsWith('-') && word.includes('='))) break;
    else if (LAUNCHER.test(baseName(word))) launcher ??= word;
    else if (!word.startsWith('-')) return word;
  }
  return launcher;
}

/** What a hook goes by, in settings and in transcripts alike: its script or program, or an HTTP hook's host. */
export const hookScriptName = (command: string): string | null => nameIn(command.slice(0, MOST_COMMAND_CHARS));

const nameIn = memoised((command: string): string | null => {
  if (/^https?:\/\//i.test(command)) return URL.canParse(command) ? new URL(command).host : null;
  const name = baseName(hookProgram(command) ?? '');
  return PLAIN_NAME.test(name) ? name : null;
});
