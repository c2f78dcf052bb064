// By descriptor, because setting up `process.stdin` and `process.stdout` costs more than the hook's own work.
import fs from 'node:fs';
import { errorCode } from '@/lib/core/errors';

const CHUNK_BYTES = 64 * 1024;
const MOST_INPUT_BYTES = 64 * 2 ** 20;

/** A parent can hand over a pipe that does not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // How Windows ends a pipe.
      if (errorCode(error) === 'EOF') return 0;
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Input past the limit is read, so that the client's write succeeds, but not kept. The event then counts as damaged. */
export function readInput(): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let bytes = 0; ; ) {
    const size = whenReady(() => fs.readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks);
    bytes += size;
    if (bytes <= MOST_INPUT_BYTES) chunks.push(Buffer.from(chunk.subarray(0, size)));
  }
}

export function echo(bytes: Buffer): void {
  try {
    for (let sent = 0; sent < bytes.length; ) sent += whenReady(() => fs.writeSync(1, bytes, sent));
  } catch {
    // A status line need not read its input.
  }
}
