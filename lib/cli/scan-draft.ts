import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { draftDeclarations } from '@/collectors/harness/declarations/draft';
import { FILE_NAMES } from '@/collectors/harness/declarations/schema';
import { errorCode, UserError } from '@/lib/core/errors';
import { countOf } from '@/lib/core/format';
import type { Inventory } from '@/lib/core/harness/inventory';

/** Returns what to tell the person. */
export function writeDraft(root: string, inventory: Inventory): string {
  const existing = FILE_NAMES.map((name) => path.join(root, name)).find((file) => existsSync(file));
  const file = existing ?? path.join(root, FILE_NAMES[0]);
  try {
    const before = existing ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)) : null;
    const { text, added } = draftDeclarations(inventory, before);
    if (existing && added === 0) return `${file} already has every component.`;
    writeFileSync(file, before?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text, {
      flag: existing ? 'w' : 'wx',
    });
    // Unlike our own files, this one is for a team to read.
    if (!existing) chmodSync(file, 0o644);
    return `${existing ? 'Added' : 'Drafted'} ${countOf(added, 'component')} in ${file}. Give each a reason and a delete-when, then run "harnessmeter scan".`;
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new UserError(`${file} was left as it is (${errorCode(error)}). It must be a UTF-8 file that you may write.`);
  }
}
