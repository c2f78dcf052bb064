// Decoding costs by the part, not by the byte: millions of empty records fit in a small body.
import protobuf from 'protobufjs/light.js';
import { TooLarge } from '@/lib/core/errors';

/** Room for a collector's default batch of 8,192 records, at over 100 attributes each. */
const MOST_PARTS = 4_000_000;
/** Twelve times that batch. Everybody else waits while they are read. */
const MOST_RECORDS = 100_000;
/** Hook payloads carry whatever JSON a tool gave. Schemas recurse, and run out of stack at several times this. */
const MOST_NESTING = 256;
const [QUOTE, BACKSLASH, COMMA, BRACE, BRACKET, END_BRACE, END_BRACKET] = Buffer.from('"\\,{[}]');

const tooManyParts = (): TooLarge => new TooLarge('The request has over 4 million parts. Send smaller batches.');

export function refuseTooManyRecords(records: number): void {
  if (records > MOST_RECORDS) throw new TooLarge('The request has over 100,000 records. Send smaller batches.');
}

/** The first limit that JSON text passes. What is inside a string counts for nothing. */
function excessIn(bytes: Buffer, mostNesting: number): 'parts' | 'nesting' | undefined {
  const { length } = bytes;
  let [parts, depth] = [0, 0];
  for (let index = 0; index < length; index += 1) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      for (index += 1; index < length && bytes[index] !== QUOTE; index += 1) if (bytes[index] === BACKSLASH) index += 1;
    } else if (byte === END_BRACE || byte === END_BRACKET) depth -= 1;
    else if (byte === COMMA || byte === BRACE || byte === BRACKET) {
      if (byte !== COMMA && ++depth > mostNesting) return 'nesting';
      if (++parts > MOST_PARTS) return 'parts';
    }
  }
  return undefined;
}

/** For a line of a file, where nesting does no harm. */
export const hasTooManyParts = (bytes: Buffer): boolean =>
  bytes.length > MOST_PARTS && excessIn(bytes, Number.POSITIVE_INFINITY) !== undefined;

export function boundedJson(bytes: Buffer): Buffer {
  const excess = excessIn(bytes, MOST_NESTING);
  if (excess === 'parts') throw tooManyParts();
  if (excess === 'nesting') throw new TooLarge(`The request is nested over ${MOST_NESTING} deep. Flatten it.`);
  return bytes;
}

/** The tags of the resources in an OTLP request, of a resource's scopes, and of a scope's records. */
const LEVEL_TAGS = [0x0a, 0x12, 0x12];

/** Counts at each level without decoding, since an empty record takes two bytes to send and hundreds to hold. */
function countRecords(reader: protobuf.Reader, end: number, counts: number[], level = 0): void {
  while (reader.pos < end) {
    const tag = reader.tag();
    const isChild = tag === LEVEL_TAGS[level];
    if (isChild) counts[level] = (counts[level] ?? 0) + 1;
    refuseTooManyRecords(counts[level] ?? 0);
    if (isChild && level < 2) countRecords(reader, reader.uint32() + reader.pos, counts, level + 1);
    else reader.skipType(tag & 7, 0, tag >>> 3);
  }
}

/** Each field starts with a tag. */
export function boundedReader(bytes: Buffer): protobuf.Reader {
  countRecords(protobuf.Reader.create(bytes), bytes.length, []);
  const reader = protobuf.Reader.create(bytes);
  if (bytes.length <= MOST_PARTS) return reader;
  const read = reader.tag.bind(reader);
  let parts = 0;
  reader.tag = () => {
    if (++parts > MOST_PARTS) throw tooManyParts();
    return read();
  };
  return reader;
}
