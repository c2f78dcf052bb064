const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

/** A seeded sfc32 generator. Its 128 bits of state keep ids from colliding in histories of any size. */
export class Random {
  private a = 0x9e3779b9 | 0;
  private b: number;
  private c: number;
  private counter = 1;

  constructor(seed: number) {
    this.b = seed | 0;
    this.c = (seed / 2 ** 32) | 0;
    for (let round = 0; round < 16; round++) this.bits();
  }

  private bits(): number {
    const sum = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + sum) | 0;
    return sum;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.bits() >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  /** A positive whole number with a log-normal tail, which `spread` lengthens. */
  around(median: number, spread: number): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.fraction())) * Math.cos(2 * Math.PI * this.fraction());
    return Math.max(1, Math.round(median * Math.exp(spread * normal)));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** At least one item must have a weight above zero. */
  weighted<T extends { weight: number }>(items: readonly T[]): T {
    let left = this.fraction() * items.reduce((sum, item) => sum + item.weight, 0);
    for (const item of items) {
      left -= item.weight;
      if (left < 0) return item;
    }
    throw new Error('Nothing to choose from.');
  }

  hex(bytes: number): string {
    let digits = '';
    for (let index = 0; index < bytes; index++) digits += HEX_PAIRS[this.bits() & 255];
    return digits;
  }

  uuid(): string {
    const variant = HEX_PAIRS[0x80 | (this.bits() & 63)];
    return `${this.hex(4)}-${this.hex(2)}-${HEX_PAIRS[0x40 | (this.bits() & 15)]}${this.hex(1)}-${variant}${this.hex(1)}-${this.hex(6)}`;
  }

  /** An id as the API makes them, such as `req_01…`. */
  id(prefix: string): string {
    let id = `${prefix}_01`;
    for (let index = 0; index < 22; index++) id += BASE58[this.between(0, BASE58.length - 1)];
    return id;
  }
}
