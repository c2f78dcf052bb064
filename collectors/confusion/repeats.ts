// Telling a call that repeats another from one that waits or moves on.
import { crc32 } from 'node:zlib';
import { SHELL_TOOLS, wordsOf } from '@/lib/core/tools/purposes';
import type { Json } from '../format';
import { commandOf } from './aims';

/** The same call is meant to be made again: it waits for something, or takes one more step. */
const MEANT_TO_REPEAT = new Set(
  'wait poll status output stdin sleep watch monitor wakeup inbox health check click press scroll step next continue'.split(
    ' ',
  ),
);
const POLLING_TOOLS = ['TaskList', 'TaskGet', 'ListAgents', 'list_agents'];
const POLLING_COMMAND =
  /\b(sleep|watch|wait|tail|ps|pgrep)\b|\bgh (run|pr checks)\b|\b(kubectl|docker|systemctl)\b.* (get|ps|logs|status)\b|\bcurl\b.*(health|status|ready)/;
const SAMPLED_CHARS = 2000;
const EMPTY =
  /^\s*(|\[\s*\]|\{\s*\}|null|\(no (content|output)\)|no \w+( \w+)? (found|matched)\b[^\n]{0,200}|no (results|matches)\b[^\n]{0,200}|(found )?0 (results|matches|files)\b[^\n]{0,200}|\(\w+ completed with no output\))\s*$/i;
/** Matched without white space, which could be shared out among the fields in exponentially many ways. */
const EMPTY_LIST = /^\{("\w+":(\[\]|0|null|false),?)+\}$/;
const MOST_EMPTY_CHARS = 300;

/** Long results go by their length and both ends. */
export function checksumOf(said: string): number {
  return said.length <= SAMPLED_CHARS
    ? crc32(said)
    : crc32(said.slice(-SAMPLED_CHARS / 2), crc32(said.slice(0, SAMPLED_CHARS / 2), said.length));
}

/** Null for a call that is meant to repeat, or cannot be compared. A shell call's description is a caption, and changes nothing. */
export function argumentsChecksum(tool: string, input: Json): number | null {
  if (SHELL_TOOLS.includes(tool)) {
    const command = commandOf(input);
    return !command || POLLING_COMMAND.test(command.slice(0, SAMPLED_CHARS)) ? null : crc32(command);
  }
  try {
    return Object.keys(input)
      .sort()
      .reduce((sum, key) => {
        const value = input[key];
        return crc32(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''), crc32(key, sum));
      }, 0);
  } catch {
    // JSON can be nested more deeply than it can be written out again, and the line's usage must still count.
    return null;
  }
}

export function isMeantToRepeat(tool: string): boolean {
  return (
    POLLING_TOOLS.includes(tool) || wordsOf(tool.split('__').at(-1) ?? '').some((word) => MEANT_TO_REPEAT.has(word))
  );
}

export function isEmpty(said: string): boolean {
  return said.length <= MOST_EMPTY_CHARS && (EMPTY.test(said) || EMPTY_LIST.test(said.replace(/\s/g, '')));
}
