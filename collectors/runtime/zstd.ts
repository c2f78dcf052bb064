import { Decompress } from 'fzstd';
import type { ReadBytes } from './split-lines';
import { firstFrameOver } from './zstd-frames';

/** Four bytes can unpack to 128 KiB, so small steps keep one step's output under 32 MiB. */
const STEP_BYTES = 1024;
/** The decoder holds a frame's whole window. This is the `zstd` command's own limit. */
const MOST_WINDOW_BYTES = 128 * 2 ** 20;

/** Its message is shown to the user. */
export class Undecodable extends Error {}

/** Reads a Zstandard file's content in order, holding one window and one step of it. */
export class ZstdReader {
  readonly #source: ReadBytes;
  readonly #blocks: Uint8Array[] = [];
  readonly #decoder = new Decompress((block) => block.length > 0 && this.#blocks.push(block));
  readonly #refusedFrom: number;
  #ended = false;
  #failure: Undecodable | undefined;
  /** Of the compressed file. */
  consumedBytes = 0;

  constructor(source: ReadBytes) {
    this.#source = source;
    this.#refusedFrom = firstFrameOver(source, MOST_WINDOW_BYTES);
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
    const buffer = Buffer.allocUnsafe(Math.min(STEP_BYTES, this.#refusedFrom - this.consumedBytes));
    const packed = buffer.subarray(0, this.#source(buffer, this.consumedBytes));
    if (this.consumedBytes === this.#refusedFrom) {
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
