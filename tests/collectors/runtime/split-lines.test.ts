import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from '@/collectors/runtime/split-lines';
import { scratchFolder, writeFile } from '../../support/scratch';

test('lines come out whole, over-long ones are reported, and offsets stop at line ends', () => {
  const file = path.join(scratchFolder(), 'lines');
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '𝄞', '\r'), maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(fc.array(text), text, fc.integer({ min: 4, max: 64 }), (lines, tail, limit) => {
      const whole = lines.map((line) => `${line}\n`).join('');
      const descriptor = fs.openSync(writeFile(file, whole + tail), 'r');
      const seen = [];
      const sink = { line: (bytes) => seen.push(bytes.toString()), tooLong: () => seen.push(null), tail: () => false };
      const offsets = [0, ...splitLines(descriptor, 0, Buffer.byteLength(whole + tail), sink, limit)];
      fs.closeSync(descriptor);

      expect(seen).toEqual(lines.map((line) => (Buffer.byteLength(line) < limit ? line : null)));
      expect(offsets.at(-1)).toBe(Buffer.byteLength(whole));
      for (const offset of offsets.slice(1)) expect(Buffer.from(whole)[offset - 1]).toBe(10);
    }),
    { numRuns: 300 },
  );
});
