import { readSync } from 'node:fs';

export const MOST_LINE_BYTES = 128 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const NEWLINE = 10;

export interface LineSink {
  /** The bytes are valid only during the call. */
  line(bytes: Buffer): void;
  tooLong(): void;
  /** The bytes after the last newline. Returns whether they are a whole record. */
  tail(bytes: Buffer): boolean;
}

/** Fills as much of the buffer as it can from a position, and returns how many bytes. Zero is the end. */
export type ReadBytes = (into: Buffer, position: number) => number;

export const bytesOf =
  (descriptor: number): ReadBytes =>
  (into, position) =>
    readSync(descriptor, into, 0, into.length, position);

/**
 * Feeds the lines between two offsets to a sink, holding only one chunk or one line. After each chunk it yields the
 * offset up to which everything has been fed. The source is a file descriptor, or any other way to read bytes.
 */
export function* splitLines(
  source: number | ReadBytes,
  start: number,
  end: number,
  sink: LineSink,
  mostLineBytes = MOST_LINE_BYTES,
): Generator<number> {
  const readBytes = typeof source === 'number' ? bytesOf(source) : source;
  let buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, mostLineBytes, end - start));
  let held = 0;
  let discarding = false;
  let position = start;

  while (position < end) {
    if (held === buffer.length && held >= mostLineBytes) {
      discarding = true;
      held = 0;
    } else if (held === buffer.length) {
      const larger = Buffer.allocUnsafe(Math.min(held * 4, mostLineBytes));
      buffer.copy(larger);
      buffer = larger;
    }
    const wanted = Math.min(buffer.length - held, end - position, CHUNK_BYTES);
    const read = readBytes(buffer.subarray(held, held + wanted), position);
    if (read === 0) break;
    position += read;

    const filled = buffer.subarray(0, held + read);
    let lineStart = 0;
    for (let next = filled.indexOf(NEWLINE, held); next !== -1; next = filled.indexOf(NEWLINE, lineStart)) {
      if (discarding) sink.tooLong();
      else sink.line(filled.subarray(lineStart, next));
      discarding = false;
      lineStart = next + 1;
    }
    held = filled.length - lineStart;
    if (lineStart === 0) continue;
    buffer.copyWithin(0, lineStart, filled.length);
    yield position - held;
  }
  if (held > 0 && !discarding && sink.tail(buffer.subarray(0, held))) yield position;
}
