// The billing exports among the paths given to `import`.
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { BillImport } from '@/lib/core/answers';
import { decodeText } from '@/lib/core/billing/decode-text';
import { EXPORT_TOO_LARGE, MOST_EXPORT_BYTES, type Notation } from '@/lib/core/billing/lines';
import { describeImport } from '@/lib/core/billing/sums';
import { isUserError, UserError } from '@/lib/core/errors';
import { say } from './output';
import type { Api } from './remote';

const TABLE_FILE = /\.(csv|tsv|xlsx?)$/i;
const SESSION_FILE = /\.(jsonl?|zst)$/i;
const HEAD_BYTES = 2 ** 16;

export interface ExportOptions extends Notation {
  account?: string;
  replace?: boolean;
}

async function hasKnownHeader(file: string): Promise<boolean> {
  const head = decodeText(await buffer(createReadStream(file, { end: HEAD_BYTES })));
  // A transcript may well quote an export.
  return !head.startsWith('{') && (await import('@/collectors/billing/read-export')).isBillingExport(head);
}

/** The file itself, or the exports directly in a folder. A named CSV is always tried, so that it gets a reason. */
export async function exportsAt(given: string): Promise<string[]> {
  const stats = statSync(given);
  if (stats.isFile())
    return TABLE_FILE.test(given) || (!SESSION_FILE.test(given) && (await hasKnownHeader(given))) ? [given] : [];
  const entries = stats.isDirectory() ? readdirSync(given, { withFileTypes: true }) : [];
  const found = [];
  for (const entry of entries.filter((child) => child.isFile() && TABLE_FILE.test(child.name))) {
    const file = path.join(given, entry.name);
    if (await hasKnownHeader(file)) found.push(file);
    else say(`Skipped ${file}: it is not a known billing export.`);
  }
  return found;
}

async function importExport(api: Api, file: string, options: ExportOptions): Promise<void> {
  const { account, dates, decimal, replace } = options;
  const name = path.basename(file);
  if (statSync(file).size > MOST_EXPORT_BYTES) throw new UserError(`${name} was not imported. ${EXPORT_TOO_LARGE}`);
  const upload = { file: name, text: decodeText(readFileSync(file)), account, dates, decimal, replace };
  const { rows } = await api<{ rows: BillImport[] }>('POST', 'bill-exports', upload);
  for (const row of rows) say(`Imported ${name}. ${describeImport(row)}`);
}

/** One file's fault does not stop the others. Returns why each of those was refused. */
export async function importExports(api: Api, files: string[], options: ExportOptions): Promise<string[]> {
  const refusals: string[] = [];
  for (const file of files) {
    await importExport(api, file, options).catch((error) => {
      if (!isUserError(error)) throw error;
      refusals.push(error.message);
    });
  }
  return refusals;
}
