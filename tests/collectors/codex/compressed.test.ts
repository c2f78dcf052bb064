import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scanRoots } from '@/collectors/runtime/scan';
import { scratchFolder, writeFile } from '../../support/scratch';
import { jsonLines, read } from '../../support/transcripts';
import { idAt, meta, recorded, rolloutsOf, tokenCount, turn } from './support';

const BLOCK_BYTES = 128 * 1024;
const newFile = (bytes) => writeFile(path.join(scratchFolder(), 'rollout-a.jsonl.zst'), bytes);
const opening = jsonLines([meta(idAt(0)), ...turn(1), tokenCount(100, 100)]);

/** A Zstandard frame. A string is a stored block, and a number is a run of that many spaces. */
function frame(blocks: (string | number)[], windowLog = 17) {
  const parts = blocks.flatMap((block, index) => {
    const [size, type, body] = typeof block === 'number' ? [block, 1, ' '] : [block.length, 0, block];
    const header = Buffer.alloc(3);
    header.writeUIntLE((size << 3) | (type << 1) | Number(index === blocks.length - 1), 0, 3);
    return [header, Buffer.from(body)];
  });
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3]), ...parts]);
}

test('a rollout packed by zstd is found, and gives the same facts as the plain one', () => {
  const [packed] = scanRoots([recorded('0.177.4', 'archived_sessions')]).files;
  const plain = rolloutsOf('0.177.4').find((file) => packed.path.endsWith(`${path.basename(file)}.zst`));
  const { facts, checkpoint } = read(packed.path);
  expect(facts.take()).toEqual(read(plain).facts.take());
  expect(checkpoint).toMatchObject({ client: 'codex', problem: null, skipped: {}, readBytes: packed.sizeBytes });
});

test('a file that gains a frame is read again, to its last line', () => {
  const file = newFile(frame([opening]));
  const { checkpoint } = read(file);
  fs.appendFileSync(file, frame([JSON.stringify(tokenCount(200, 300))]));
  const again = read(file, checkpoint);
  expect(again.facts.take().requests).toHaveLength(2);
  expect(again.checkpoint).toMatchObject({ lines: 5, problem: null });
});

test('a gigabyte in a small file is streamed', () => {
  const file = newFile(frame([opening, ...Array(8192).fill(BLOCK_BYTES), `\n${jsonLines([tokenCount(200, 300)])}`]));
  const before = process.resourceUsage().maxRSS;
  const { facts, checkpoint } = read(file);
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(512 * 1024);
  expect(facts.take().requests).toHaveLength(2);
  expect(checkpoint.skipped).toEqual({ 'a line over 128 MiB': 1 });
});

test.each([
  ['cut short', frame([opening, opening]).subarray(0, -20), 1, /damaged or unfinished/],
  ['not compressed', Buffer.from(opening), 0, /damaged or unfinished/],
  [
    'asking for a huge window in a later frame',
    Buffer.concat([frame([opening, 9]), frame([opening], 30)]),
    1,
    /window over 128 MiB/,
  ],
  ['asking for a huge window', frame([opening], 30), 0, /window over 128 MiB/],
])('a file that is %s says so', (_, bytes, requests, problem) => {
  const { facts, checkpoint } = read(newFile(bytes));
  expect(facts.take().requests).toHaveLength(requests);
  expect(checkpoint.problem).toMatch(problem);
});
