import { Decompress } from 'fzstd';
import type { ReadBytes } from './split-lines';

/** Four bytes can unpack to 128 KiB, so small steps keep one step's output under 32 MiB. */
const STEP_BYTES = 1024;
/** The decoder holds a frame's whole window. This is the `zstd` command's own limit. */
const MOST_WINDOW_BYTES = 128 * 2 ** 20;
const MAGIC = 0xfd2fb528;

/** Its message is shown to the user. */
export class Undecodable extends Error {}

/** What the first frame's header asks for (RFC 8878, section 3.1.1.1). */
function windowOf(head: Buffer): number {
  if (head.length < 13 || head.readUInt32LE(0) !== MAGIC) return 0;
  const flags = head.readUInt8(4);
  const singleSegment = (flags & 0x20) !== 0;
  if (!singleSegment) return 2 ** (10 + (head.readUInt8(5) >> 3));
  // The window is then the content's size, which only the two longer forms can make large.
  const sizeForm = flags >> 6;
  return sizeForm < 2 ? 0 : head.readUIntLE(5, sizeForm === 2 ? 4 : 6);
}

/** Reads a Zstandard file's content in order, holding one window and one step of it. */
export class ZstdReader {
  readonly #source: ReadBytes;
  readonly #blocks: Uint8Array[] = [];
  readonly #decoder = new Decompress((block) => block.length > 0 && this.#blocks.push(block));
  #ended = false;
  #failure: Undecodable | undefined;
  /** Of the compressed file. */
  consumedBytes = 0;

  constructor(source: ReadBytes) {
    this.#source = source;
  }

  readonly read: ReadBytes = (into) => {
    while (this.#blocks.length === 0 && !this.#ended) this.#step();
    const block = this.#blocks.shift();
    // What came before the damage is handed over first.
    if (!block && this.#failure) throw this.#failure;
    if (!block) return 0;
    if (block.length > into.length) this.#blocks.unshift(block.subarray(into.length));
    into.set(block.subarray(0, into.length));
    return Math.min(block.length, into.length);
  };

  #step(): void {
    // A new buffer each time, because the decoder keeps it until a block is whole.
    const buffer = Buffer.allocUnsafe(STEP_BYTES);
    const packed = buffer.subarray(0, this.#source(buffer, this.consumedBytes));
    if (this.consumedBytes === 0 && windowOf(packed) > MOST_WINDOW_BYTES) {
      throw new Undecodable(`compressed with a window over ${MOST_WINDOW_BYTES / 2 ** 20} MiB; unpack it with zstd`);
    }
    this.consumedBytes += packed.length;
    this.#ended = packed.length === 0;
    try {
      this.#decoder.push(packed, this.#ended);
    } catch {
      this.#ended = true;
      this.#failure = new Undecodable('damaged or unfinished Zstandard data (what came before it was read)');
    }
  }
}
