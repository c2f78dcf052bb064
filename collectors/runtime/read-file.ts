import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import type { Checkpoint, PendingFile } from '@/lib/core/batch';
import { errorCode } from '@/lib/core/errors';
import { FORMATS, READER_VERSION } from '../clients';
import type { ReadingContext } from '../format';
import { shortHash } from '../hash';
import { RecordSink } from './record-sink';
import { stampOf } from './scan';
import { bytesOf, type LineSink, MOST_LINE_BYTES, splitLines } from './split-lines';
import { Undecodable, ZstdReader } from './zstd';

const FINGERPRINT_BYTES = 1024;
/** Enough to tell that a large file is someone else's without parsing it all. */
const MOST_FOREIGN_RECORDS = 100;
/** A stamp that no file has, so that the next scan opens the file again. */
const UNFINISHED = -1;

const NOT_A_TRANSCRIPT = "not a known client's session file (JSON lines in UTF-8)";

function fingerprintOf(descriptor: number, offset: number): string {
  const length = Math.min(FINGERPRINT_BYTES, offset);
  const ends = Buffer.alloc(2 * length);
  readSync(descriptor, ends, 0, length, 0);
  readSync(descriptor, ends, length, length, offset - length);
  return shortHash(ends);
}

function unread(path: string): Checkpoint {
  return {
    path,
    sizeBytes: 0,
    modifiedAt: UNFINISHED,
    readerVersion: READER_VERSION,
    client: null,
    readBytes: 0,
    fingerprint: null,
    state: null,
    lines: 0,
    skipped: {},
    problem: null,
    deleted: false,
  };
}

/** As `splitLines`, with offsets in the compressed file. They show progress, but nothing can resume from them. */
function* splitCompressed(descriptor: number, sink: LineSink): Generator<number> {
  const content = new ZstdReader(bytesOf(descriptor));
  for (const _ of splitLines(content.read, 0, Number.POSITIVE_INFINITY, sink)) yield content.consumedBytes;
  yield content.consumedBytes;
}

function* readOpenFile(descriptor: number, saved: Checkpoint | null, context: ReadingContext): Generator<Checkpoint> {
  const stats = fstatSync(descriptor);
  const isDocument = FORMATS.some((format) => format.layoutOf(context.path) === 'document');
  const isCompressed = /\.zst$/i.test(context.path);
  // A file that was truncated or replaced is read from its start. Merging makes that harmless.
  const grew =
    !isDocument &&
    !isCompressed &&
    saved?.client &&
    saved.readerVersion === READER_VERSION &&
    saved.readBytes <= stats.size &&
    saved.fingerprint === fingerprintOf(descriptor, saved.readBytes);
  const checkpoint = grew ? structuredClone(saved) : unread(context.path);
  const sink = new RecordSink(checkpoint, context);
  const snapshot = (modifiedAt: number): Checkpoint => ({
    ...checkpoint,
    sizeBytes: stats.size,
    modifiedAt,
    state: sink.state,
    problem: null,
    deleted: false,
    skipped: { ...checkpoint.skipped },
    fingerprint: fingerprintOf(descriptor, checkpoint.readBytes),
  });

  if (isDocument && stats.size <= MOST_LINE_BYTES) {
    sink.line(readFileSync(descriptor));
    checkpoint.readBytes = stats.size;
  } else {
    const offsets = isCompressed
      ? splitCompressed(descriptor, sink)
      : splitLines(descriptor, checkpoint.readBytes, stats.size, sink);
    try {
      for (const offset of offsets) {
        checkpoint.readBytes = offset;
        if (!checkpoint.client && sink.foreignRecords > MOST_FOREIGN_RECORDS) break;
        if (checkpoint.client && (isCompressed || offset < stats.size)) yield snapshot(UNFINISHED);
      }
    } catch (error) {
      if (!(error instanceof Undecodable)) throw error;
      yield { ...snapshot(stampOf(context.path, stats).modifiedAt), problem: error.message };
      return;
    }
  }

  const last = snapshot(stampOf(context.path, stats).modifiedAt);
  yield last.client || last.lines === 0 ? last : { ...last, skipped: {}, problem: NOT_A_TRANSCRIPT };
}

/**
 * Reads what is new in a file into the context's facts. Each checkpoint that it yields covers exactly the facts added
 * so far. A file that cannot be read gives a checkpoint that says why.
 */
export function* readFile({ checkpoint: saved }: PendingFile, context: ReadingContext): Generator<Checkpoint> {
  let latest = saved ?? unread(context.path);
  let descriptor: number | undefined;
  try {
    // Non-blocking, or opening a named pipe would wait for ever.
    descriptor = openSync(context.path, constants.O_RDONLY | constants.O_NONBLOCK);
    // A folder that could not be listed is now open to us: its files stand for themselves.
    if (fstatSync(descriptor).isDirectory()) yield { ...unread(context.path), deleted: true };
    else for (latest of readOpenFile(descriptor, saved, context)) yield latest;
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    const deleted = code === 'ENOENT' || code === 'ENOTDIR';
    const cause = code === 'EACCES' || code === 'EPERM' ? 'permission denied' : code;
    const problem = deleted ? (saved && !saved.problem ? null : 'gone, or a broken link') : `cannot be read: ${cause}`;
    yield { ...latest, modifiedAt: UNFINISHED, deleted, problem };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
