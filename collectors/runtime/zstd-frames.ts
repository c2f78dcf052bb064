// Walks the headers of a Zstandard file without unpacking it (RFC 8878, section 3.1).
import type { ReadBytes } from './split-lines';

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const RUN_BLOCK = 1;

/** Where the first frame starts that asks for a larger window, or infinity. Damage is left for the decoder to find. */
export function firstFrameOver(source: ReadBytes, mostWindowBytes: number): number {
  const head = Buffer.alloc(18);
  const peek = (position: number): boolean => source(head.fill(0), position) > 0;
  for (let at = 0; peek(at); ) {
    if (head.readUInt32LE() >>> 4 === SKIPPABLE_MAGIC) {
      at += 8 + head.readUInt32LE(4);
      continue;
    }
    if (head.readUInt32LE() !== MAGIC) break;
    const [flags, window] = [head.readUInt8(4), head.readUInt8(5)];
    const singleSegment = (flags >> 5) & 1;
    const sizeAt = 6 - singleSegment + ((2 ** (flags & 3)) >> 1);
    const sizeBytes = flags >> 6 === 0 ? singleSegment : 2 ** (flags >> 6);
    // A single segment's window is its content.
    const windowBytes = singleSegment
      ? head.readUIntLE(sizeAt, Math.min(sizeBytes, 6))
      : 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
    if (windowBytes > mostWindowBytes) return at;

    at += sizeAt + sizeBytes;
    for (let last = 0; !last && peek(at); ) {
      const block = head.readUIntLE(0, 3);
      last = block & 1;
      at += 3 + (((block >> 1) & 3) === RUN_BLOCK ? 1 : block >> 3);
    }
    // The checksum's flag is also its length.
    at += flags & 4;
  }
  return Number.POSITIVE_INFINITY;
}
