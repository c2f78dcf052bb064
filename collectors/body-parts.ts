// Decoding costs by the part, not by the byte: millions of empty records fit in a small body.
import protobuf from 'protobufjs/light.js';
import { TooLarge } from '@/lib/core/errors';

/** Room for a collector's default batch of 8,192 records, at over 100 attributes each. */
const MOST_PARTS = 4_000_000;
const [BRACE, BRACKET, COMMA] = Buffer.from('{[,');

function partCounter(): () => void {
  let parts = 0;
  return () => {
    parts += 1;
    if (parts > MOST_PARTS) throw new TooLarge('The request has over 4 million parts. Send smaller batches.');
  };
}

export function boundedJson(bytes: Buffer): Buffer {
  const countPart = partCounter();
  for (let index = 0; bytes.length > MOST_PARTS && index < bytes.length; index += 1) {
    const byte = bytes[index];
    if (byte === BRACE || byte === BRACKET || byte === COMMA) countPart();
  }
  return bytes;
}

/** Each field starts with a tag. */
export function boundedReader(bytes: Buffer): protobuf.Reader {
  const reader = protobuf.Reader.create(bytes);
  if (bytes.length <= MOST_PARTS) return reader;
  const [countPart, read] = [partCounter(), reader.tag.bind(reader)];
  reader.tag = () => {
    countPart();
    return read();
  };
  return reader;
}
