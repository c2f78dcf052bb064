import { homedir, userInfo } from 'node:os';
import { FORMATS } from '@/collectors/clients';
import { cleanName } from '@/lib/core/text';

/** Where this machine's clients keep their history. The folders need not exist. */
export function agentFolders(): string[] {
  return FORMATS.flatMap((format) => format.defaultRoots(process.env, homedir()));
}

/** Whose history it is, unless the command line says otherwise. */
export function localPerson(given?: string): string | null {
  try {
    return cleanName(given?.trim() || userInfo().username) || null;
  } catch {
    // A container's user may have no account.
    return null;
  }
}
