import { homedir, userInfo } from 'node:os';
import { FORMATS } from '@/collectors/clients';
import type { Sender } from '@/collectors/format';
import { cleanName } from '@/lib/core/text';

/** Where this machine's clients keep their history. The folders need not exist. */
export function agentFolders(): string[] {
  return FORMATS.flatMap((format) => format.defaultRoots(process.env, homedir()));
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no account.
    return '';
  }
}

/** Whose work it is: the person named on the command line, or else this user. */
export function localSender(given?: string): Sender {
  const named = given?.trim();
  return { person: cleanName(named || accountName()) || null, personAssumed: !named };
}
