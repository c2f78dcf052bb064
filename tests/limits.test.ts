// What the fuzzer found, each in its smallest form.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readExport } from '@/collectors/billing/read-export';
import { boundedJson } from '@/collectors/body-parts';
import { requestFrom } from '@/collectors/gemini/requests';
import { YamlFile } from '@/collectors/harness/declarations/yaml-file';
import { encodeMessage } from '@/collectors/otlp/protobuf';
import { readTelemetry } from '@/collectors/otlp/read';
import { findRepository } from '@/collectors/repositories';
import { Shelf } from '@/lib/collector/stored';
import { Waiting } from '@/lib/collector/waiting';
import { Document } from '@/lib/connect/document';
import { nameSchema } from '@/lib/core/facts';
import { validate } from '@/lib/core/validate';
import { pathMatcher } from '@/lib/harness/path-pattern';
import { anthropicCost } from './support/billing';
import { newDelivery } from './support/live';
import { scratchFolder, writeFile } from './support/scratch';
import { factsOf, jsonLines, read, reply } from './support/transcripts';

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

test('JSON is refused past 256 levels, and what is inside a string does not count', () => {
  expect(() => boundedJson(Buffer.from(nested(256)))).not.toThrow();
  expect(() => boundedJson(Buffer.from(nested(257)))).toThrow('nested over 256 deep');
  expect(() => boundedJson(Buffer.from(JSON.stringify(['\\', `"${'[,'.repeat(2.1e6)}`])))).not.toThrow();
});

test.each(['json', 'protobuf'] as const)('an OTLP request in %s is refused past 100,000 records', (encoding) => {
  const send = (records: number) => {
    const request = { resourceMetrics: [{ scopeMetrics: [{ metrics: Array(records).fill({}) }] }] };
    const body = encoding === 'json' ? JSON.stringify(request) : encodeMessage('metricsRequest', request);
    readTelemetry(newDelivery(), 'metrics', encoding, Buffer.from(body));
  };
  expect(() => send(100_000)).not.toThrow();
  expect(() => send(100_001)).toThrow('over 100,000 records');
});

test('validation stops at the first bad item of a list, and does not repeat a long key', () => {
  let checked = 0;
  const counted = z.preprocess((value) => {
    checked += 1;
    return value;
  }, nameSchema);
  for (const bad of [7, '', '\0']) expect(() => validate(z.array(counted), [bad, bad, bad])).toThrow('0 is not valid');
  expect(checked).toBe(3);
  expect(() => validate(z.strictObject({}), { ['k'.repeat(5000)]: 1 })).toThrow(/^.{20,1100}$/);
});

test('a line of millions of parts is skipped, and the lines beside it are read', () => {
  const text = `${jsonLines([reply('a')])}{"a":[${'0,'.repeat(4e6)}0]}\n${jsonLines([reply('b')])}`;
  const { facts, checkpoint } = read(writeFile(path.join(scratchFolder(), 'a.jsonl'), text));
  expect(facts.take().requests).toHaveLength(2);
  expect(checkpoint.skipped).toEqual({ 'a line of over 4 million parts': 1 });
});

test('counts that are absurd only when added up reject their record', () => {
  const [event] = factsOf(reply('a')).requests;
  expect(() => requestFrom(event, { input: 1e8, tool: 1 }, 'turn')).toThrow('absurd');
});

test.each([
  ['\n'.repeat(500_001), 'over 500,000 lines'],
  [','.repeat(6_000_001), 'over 6,000,000 cells'],
])('a bill of nothing but separators is refused before it is parsed (%#)', (rest, message) => {
  expect(() => readExport(`${anthropicCost([])}\n${rest}`)).toThrow(message);
});

test("a client's settings that are nested too deep are left alone", () => {
  expect(() => new Document(`{"a":${nested(20_000)}}`, 'json')).toThrow('nested over 100 deep');
});

test("damage in a collector's files holds up nothing else", async () => {
  const folder = scratchFolder();
  const waiting = new Waiting(folder);
  const { skipped: _, ...facts } = factsOf(reply('a'));
  waiting.add({ facts });
  const [name] = fs.readdirSync(path.join(folder, 'waiting'));
  fs.appendFileSync(path.join(folder, 'waiting', name), '\n{"facts":{"requests":[{"id":"b","input":-1}]}}\n7');
  const sent = [];
  await waiting.send({ add: (parcel) => sent.push(...parcel.facts.requests), flush() {} }, () => true);
  expect(sent).toEqual(facts.requests);

  writeFile(path.join(folder, '0.json'), '[7,["a",1]]');
  expect(new Shelf(folder).entries()).toEqual([['a', 1]]);
});

test.each([
  ['```yaml\nchecks:\n  ignore: []\n```\n', /^Line 1 .*Markdown code block/],
  ['a:\n  reason:\u00a0Old\n  owner: platform\n', /^Line 2 .*no-break space/],
])('pasted YAML is refused in words that name what the pasting left (%#)', (text, message) => {
  expect(new YamlFile(text).mistakes[0].message).toMatch(message);
});

test.each([
  ['**/skills/*/refs/*.{md,txt}', '.claude/skills/a/refs/b.txt', true],
  ['app/(shop)/c++/', 'app/(shop)/c++/CLAUDE.md', true],
  ['(a+)+b', 'aab', false],
  [`${'*a'.repeat(30)}b`, 'a'.repeat(200), false],
])('an ignored path is a glob, never a regular expression, and cannot stall the checks: %s', (glob, file, matches) => {
  expect(pathMatcher(glob)(file)).toBe(matches);
});

test('a working directory that is too long to exist is not climbed in search of a repository', () => {
  const checkout = scratchFolder();
  fs.mkdirSync(path.join(checkout, '.git'));
  const found = [100, 2100].map((depth) => findRepository(checkout + '/a'.repeat(depth))?.checkout);
  expect(found).toEqual([checkout, undefined]);
});
