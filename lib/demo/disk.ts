import { closeSync, futimesSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const BUFFER_BYTES = 256 * 1024;
const MOST_BYTES_PER_CHAR = 3;
const NEWLINE = 10;

/** Counts what a history has written, and lends its files their buffers. */
export class Disk {
  files = 0;
  bytes = 0;
  readonly spareBuffers: Buffer[] = [];
}

/** A file written line by line through a fixed buffer. */
export class LineFile {
  private readonly descriptor: number;
  private readonly buffer: Buffer;
  private used = 0;

  constructor(
    private readonly disk: Disk,
    path: string,
  ) {
    mkdirSync(dirname(path), { recursive: true });
    this.descriptor = openSync(path, 'w');
    this.buffer = disk.spareBuffers.pop() ?? Buffer.allocUnsafe(BUFFER_BYTES);
    disk.files++;
  }

  write(line: string): void {
    const mostBytes = line.length * MOST_BYTES_PER_CHAR + 1;
    if (this.used + mostBytes > BUFFER_BYTES) this.flush();
    if (mostBytes > BUFFER_BYTES) {
      const bytes = Buffer.from(`${line}\n`);
      writeFileSync(this.descriptor, bytes);
      this.disk.bytes += bytes.length;
      return;
    }
    const length = this.buffer.write(line, this.used) + 1;
    this.used += length;
    this.buffer[this.used - 1] = NEWLINE;
    this.disk.bytes += length;
  }

  close(modifiedAt: number): void {
    this.flush();
    futimesSync(this.descriptor, modifiedAt / 1000, modifiedAt / 1000);
    closeSync(this.descriptor);
    this.disk.spareBuffers.push(this.buffer);
  }

  private flush(): void {
    writeFileSync(this.descriptor, this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
