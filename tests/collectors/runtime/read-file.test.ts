import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanRoots } from '@/collectors/runtime/scan';
import { FactSet } from '@/lib/core/fact-set';
import { fixture } from '../../support/samples';
import { scratchFolder, writeFile } from '../../support/scratch';
import { history, jsonLines, line, read, reply, toolResult, toolUse } from '../../support/transcripts';

const newFile = (content) => writeFile(path.join(scratchFolder(), 'a.jsonl'), content);
const requestIds = ({ facts }) => facts.take().requests.map(({ id }) => id);

test('a recording that arrives in arbitrary pieces gives the same facts as the whole', () => {
  const recordings = scanRoots([fixture()]).files.filter((file) => file.path.includes('.jsonl'));
  const growing = newFile('');
  fc.assert(
    fc.property(fc.constantFrom(...recordings), fc.array(fc.nat(), { minLength: 5, maxLength: 20 }), (file, cuts) => {
      const bytes = fs.readFileSync(file.path);
      const facts = new FactSet();
      let checkpoint = null;
      for (const end of [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length]) {
        fs.writeFileSync(growing, bytes.subarray(0, end));
        checkpoint = JSON.parse(JSON.stringify(read(growing, checkpoint, facts).checkpoint));
      }
      const whole = read(file.path);
      expect(facts.take()).toEqual(whole.facts.take());
      expect(checkpoint).toMatchObject({ lines: whole.checkpoint.lines, skipped: {}, readBytes: bytes.length });
    }),
    { numRuns: 150 },
  );
});

test('an unfinished last line waits, and only what is new is read', () => {
  const [first, second] = [jsonLines([reply('r1')]), jsonLines([reply('r2')])];
  const file = newFile(first + second.slice(0, 50));
  const { checkpoint } = read(file);
  expect(checkpoint).toMatchObject({ readBytes: first.length, lines: 1, skipped: {} });
  fs.appendFileSync(file, second.slice(50));
  expect(requestIds(read(file, checkpoint))).toEqual(['r2']);
});

test.each([
  ['truncated', ['x1']],
  ['replaced by one as long', ['x1', 'x2']],
  ['replaced by a longer one', ['x1', 'x2', 'x3']],
])('a file that was %s is read from its start', (_case, ids) => {
  const file = newFile(jsonLines([reply('r1'), reply('r2')]));
  const { checkpoint } = read(file);
  fs.writeFileSync(file, jsonLines(ids.map((id) => reply(id))));
  expect(requestIds(read(file, checkpoint))).toEqual(ids);
});

test('a newer reader reads old files again', () => {
  const file = newFile(jsonLines([reply('r1')]));
  expect(requestIds(read(file, { ...read(file).checkpoint, readerVersion: 0 }))).toEqual(['r1']);
});

test('lines of many megabytes are read, and only the last checkpoint marks the file as done', () => {
  const huge = toolResult('t1', { content: 'é"\n'.repeat(5_000_000), is_error: true });
  const { facts, checkpoints } = read(newFile(jsonLines([toolUse('t1', 'Read'), huge, reply('r2')])));
  expect(facts.take()).toMatchObject({
    toolCalls: [{ tool: 'Read', outcome: 'failed' }],
    requests: [{ id: 'r2' }, {}],
  });
  expect(checkpoints.map(({ modifiedAt }) => modifiedAt > 0)).toEqual([false, true]);
});

test('a byte-order mark, CRLF, blank lines and a missing last newline change nothing', () => {
  const result = read(newFile(`\uFEFF${JSON.stringify(reply('r1'))}\r\n\r\n  \n${JSON.stringify(reply('r2'))}`));
  expect(result.checkpoint).toMatchObject({ lines: 2, skipped: {} });
  expect(requestIds(result)).toEqual(['r1', 'r2']);
});

test('each bad line is counted under its reason, and the lines around it are read', () => {
  const bad = [
    '{"type":"assistant","mess\n[1]\n',
    `\0\0\0${jsonLines([reply('r2')])}`,
    jsonLines([line('hologram'), line('has <secret> in it'), reply('x1', { timestamp: '1970-01-01T00:00:00Z' })]),
    jsonLines([reply('x2', { usage: { input_tokens: '7' } }), reply('x3', { usage: { output_tokens: 1e15 } })]),
    jsonLines([reply('x4', { message: { usage: null } }), reply('x5', { sessionId: null })]),
  ];
  const result = read(newFile(jsonLines([reply('r1')]) + bad.join('') + jsonLines([reply('r3')])));
  expect(requestIds(result)).toEqual(['r1', 'r2', 'r3']);
  expect(result.checkpoint.skipped).toEqual({
    'malformed JSON': 2,
    'NUL bytes (any record beside them was read)': 1,
    'unknown line type "hologram"': 1,
    'unknown line type': 1,
    'a missing or impossible time': 1,
    'a token count that is negative, absurd or not a number': 2,
    'a reply without token counts': 1,
    'a record without a session': 1,
  });
});

test("someone else's JSON lines are skipped as a file", () => {
  const { checkpoint } = read(newFile(jsonLines([{ level: 'info' }, { type: 'heartbeat' }])));
  expect(checkpoint).toMatchObject({
    client: null,
    skipped: {},
    problem: expect.stringContaining('not a known client'),
  });
});

test('a scan follows links without looping, and what it cannot open says why', () => {
  const folder = history({ 'p/a.jsonl': [reply('r1')], 'p/notes.txt': [], 'node_modules/b.jsonl': [] });
  fs.symlinkSync(folder, path.join(folder, 'p', 'again'));
  fs.symlinkSync('loop.jsonl', path.join(folder, 'loop.jsonl'));
  fs.symlinkSync('nowhere', path.join(folder, 'broken.jsonl'));
  const problems = scanRoots([folder]).files.map((file) => [
    path.relative(folder, file.path),
    read(file.path).checkpoint.problem,
  ]);
  expect(Object.fromEntries(problems)).toEqual({
    'p/a.jsonl': null,
    'loop.jsonl': 'cannot be read: ELOOP',
    'broken.jsonl': 'gone, or a broken link',
  });
});
