// A backup is gzipped lines of JSON: a header, then each table's name followed by its rows, then a hash of all that.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { errorCode, UserError } from '@/lib/core/errors';

export const FORMAT = 1;
const OPENING = '{"harnessmeterBackup":';
const MOST_LINE_CHARS = 2 ** 28;

/** A later format must keep these fields, so that this release can say who made it. */
const headerSchema = z.object({
  harnessmeterBackup: z.number(),
  release: z.string(),
  schema: z.number(),
  createdAt: z.string(),
  /** The installation that made it. */
  machine: z.string(),
});
export type Header = z.infer<typeof headerSchema>;

const markSchema = z.tuple([z.string(), z.string()]);

export const tableLine = (name: string): string => `${JSON.stringify(['table', name])}\n`;
const endLine = (sha256: string): string => JSON.stringify(['end', sha256]);

/** Puts the header before whole lines, and their hash after. */
export async function* framed(header: Header, body: AsyncIterable<string>): AsyncGenerator<string> {
  const first = `${JSON.stringify(header)}\n`;
  const hash = createHash('sha256').update(first);
  yield first;
  for await (const lines of body) {
    hash.update(lines);
    yield lines;
  }
  yield `${endLine(hash.digest('hex'))}\n`;
}

const damaged = (file: string, how: string): UserError =>
  new UserError(`The backup ${file} is ${how}. Nothing was changed; use another copy of it.`);
const foreign = (file: string): UserError =>
  new UserError(`${file} is not a Harnessmeter backup. Give a file that "harnessmeter backup" wrote.`);

function explain(file: string, error: unknown, hasBegun: boolean): unknown {
  const code = errorCode(error);
  if (code === 'Z_BUF_ERROR') return damaged(file, 'cut short');
  if (code?.startsWith('Z_'))
    return hasBegun || !/header check/.test(`${error}`) ? damaged(file, 'damaged') : foreign(file);
  if (code === 'ENOENT') return new UserError(`${file} does not exist. Give a file that "harnessmeter backup" wrote.`);
  if (code === 'EISDIR') return foreign(file);
  return code ? new UserError(`${file} cannot be read (${code}). Check its permissions.`) : error;
}

async function* linesOf(file: string): AsyncGenerator<string[]> {
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => {}).setEncoding('utf8');
  let [rest, hasBegun] = ['', false];
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      if (!hasBegun && !chunk.startsWith(OPENING.slice(0, chunk.length))) throw foreign(file);
      hasBegun = true;
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      if (rest.length > MOST_LINE_CHARS) throw damaged(file, 'damaged');
      if (lines.length > 0) yield lines;
    }
  } catch (error) {
    throw explain(file, error, hasBegun);
  }
}

function parse<Value>(file: string, line: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw damaged(file, 'damaged');
  }
}

export async function readHeader(file: string): Promise<Header> {
  for await (const [first = ''] of linesOf(file)) return parse(file, first, headerSchema);
  throw damaged(file, 'cut short');
}

/** Rows stay text, so that no large integer is rounded. It throws at the end unless the whole file was sound. */
export async function* readTables(file: string): AsyncGenerator<{ table: string; rows: string[] }> {
  const hash = createHash('sha256');
  let table: string | undefined;
  let hasEnded = false;
  for await (const lines of linesOf(file)) {
    let rows: string[] = [];
    for (const line of lines) {
      if (hasEnded) throw damaged(file, 'damaged');
      if (line.startsWith('[')) {
        if (table && rows.length > 0) yield { table, rows };
        rows = [];
        hasEnded = line.startsWith('["end"');
        if (hasEnded && line !== endLine(hash.copy().digest('hex'))) throw damaged(file, 'damaged');
        [, table] = parse(file, line, markSchema);
      } else if (table) rows.push(line);
      hash.update(`${line}\n`);
    }
    if (table && rows.length > 0) yield { table, rows };
  }
  if (!hasEnded) throw damaged(file, 'cut short');
}
