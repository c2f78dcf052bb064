// By descriptor, because setting up `process.stdin` and `process.stdout` costs more than the hook's own work.
import fs from 'node:fs';
import { errorCode } from '@/lib/core/errors';

const CHUNK_BYTES = 64 * 1024;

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

export function readInput(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const size = whenReady(() => fs.readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, size));
  }
}

export function echo(bytes: Buffer): void {
  try {
    for (let sent = 0; sent < bytes.length; ) sent += whenReady(() => fs.writeSync(1, bytes, sent));
  } catch {
    // A status line need not read its input.
  }
}
