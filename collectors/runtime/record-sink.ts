import type { Checkpoint } from '@/lib/core/batch';
import { hasTooManyParts } from '../body-parts';
import { FORMATS } from '../clients';
import { isObject, parseJson } from '../fields';
import { type Json, type ReadingContext, type RecordReader, reasonOf, Skip } from '../format';
import { type LineSink, MOST_LINE_BYTES } from './split-lines';

/** A file can bring any number of unknown line types. */
const MOST_REASONS = 20;

function parse(line: string): Json | undefined {
  const record = parseJson(line);
  return isObject(record) ? record : undefined;
}

/** `trim` also drops a byte-order mark. */
const decode = (bytes: Buffer): string => bytes.toString().trim();

/** Parses lines, hands them to the adapter that recognises them, and counts in the checkpoint what it cannot use. */
export class RecordSink implements LineSink {
  readonly #checkpoint: Checkpoint;
  readonly #context: ReadingContext;
  #reader: RecordReader | undefined;
  /** Well-formed records seen before any adapter recognised one. */
  foreignRecords = 0;

  constructor(checkpoint: Checkpoint, context: ReadingContext) {
    this.#checkpoint = checkpoint;
    this.#context = context;
    const format = FORMATS.find(({ client }) => client === checkpoint.client);
    this.#reader = format?.open(context, JSON.parse(checkpoint.state ?? 'null'));
  }

  get state(): string | null {
    return this.#reader ? JSON.stringify(this.#reader.state) : null;
  }

  line(bytes: Buffer): void {
    if (hasTooManyParts(bytes)) {
      this.#checkpoint.lines += 1;
      this.#skip('a line of over 4 million parts');
      return;
    }
    const line = decode(bytes);
    if (line === '') return;
    this.#checkpoint.lines += 1;
    const record = parse(line);
    if (record) this.#read(record);
    else if (line.includes('\0')) this.#salvage(line);
    else this.#skip('malformed JSON');
  }

  tooLong(): void {
    this.#checkpoint.lines += 1;
    this.#skip(`a line over ${MOST_LINE_BYTES / 2 ** 20} MiB`);
  }

  tail(bytes: Buffer): boolean {
    const whole = !hasTooManyParts(bytes) && parse(decode(bytes)) !== undefined;
    if (whole) this.line(bytes);
    return whole;
  }

  /** After a crash a file can hold a run of NULs in place of lost data, and then carry on. */
  #salvage(line: string): void {
    this.#skip('NUL bytes (any record beside them was read)');
    const record = parse(line.replaceAll('\0', '')) ?? parse(line.slice(line.lastIndexOf('\0') + 1));
    if (record) this.#read(record);
  }

  #read(record: Json): void {
    this.#reader ??= this.#openReader(record);
    try {
      if (!this.#reader) throw new Skip('a record of no known client');
      this.#reader.read(record);
    } catch (error) {
      this.#skip(reasonOf(error));
    }
  }

  #openReader(record: Json): RecordReader | undefined {
    const format = FORMATS.find((candidate) => candidate.recognises(record));
    if (!format) this.foreignRecords += 1;
    this.#checkpoint.client = format?.client ?? null;
    return format?.open(this.#context, null);
  }

  #skip(reason: string): void {
    const { skipped } = this.#checkpoint;
    const counted = reason in skipped || Object.keys(skipped).length < MOST_REASONS ? reason : 'other reasons';
    skipped[counted] = (skipped[counted] ?? 0) + 1;
  }
}
