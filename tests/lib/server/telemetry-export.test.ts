import fs from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test, vi } from 'vitest';
import { encodeMessage } from '@/collectors/otlp/protobuf';
import { TooLarge, UserError } from '@/lib/core/errors';
import { readExport, readHere, readInWorker } from '@/lib/server/telemetry-export';
import { recordedBodies } from '../../support/live';
import { claudeEvent, logsRequest } from '../../support/otlp';

const FIXTURES = path.join('tests', 'fixtures');
const LOCAL = { signal: 'logs', encoding: 'json', sender: { person: 'ada' }, isRemote: false, byReport: false };

test('the thread reads every recorded export as the main thread does, with all of them waiting at once', async () => {
  const files = fs.readdirSync(FIXTURES, { recursive: true }).filter((file) => /\d-\w+\.(json|pb)/.test(file));
  const recorded = files.flatMap((file) => recordedBodies(path.join(FIXTURES, file)));
  const shared = { sender: { person: null }, isRemote: true, byReport: true };
  const sent = recorded.flatMap((body) => [
    { ...LOCAL, ...body },
    { ...shared, ...body },
  ]);
  expect(recorded.length).toBeGreaterThan(30);
  expect(await Promise.all(sent.map(readInWorker))).toEqual(sent.map(readHere));
});

test('its refusals keep their kind, and fail nobody else', async () => {
  const bodies = ['{"resourceLogs": 1}', '['.repeat(300), logsRequest([claudeEvent()])];
  const reads = bodies.map((body) => readInWorker({ ...LOCAL, bytes: Buffer.from(body) }));
  const [bad, deep, good] = await Promise.allSettled(reads);
  expect([bad.reason.constructor, deep.reason.constructor]).toEqual([UserError, TooLarge]);
  expect(good.value.batch.facts.requests).toHaveLength(1);
});

test('a fault in reading one export is no refusal, and fails nobody else', async () => {
  const good = { ...LOCAL, bytes: logsRequest([claudeEvent()]) };
  const reads = await Promise.allSettled([good, { ...good, signal: 'unknown' }, good].map(readInWorker));
  expect(reads.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(reads[1].reason.name).toBe('TypeError');
});

test('a thread that ends fails what it held, and the next export gets a new one', async () => {
  const sent = { ...LOCAL, bytes: logsRequest([claudeEvent()]) };
  vi.spyOn(Worker.prototype, 'postMessage').mockImplementationOnce(function () {
    this.terminate();
  });
  await expect(readInWorker(sent)).rejects.toThrow('thread');
  expect(await readInWorker(sent)).toEqual(readHere(sent));
});

test('what the thread has no room for is read at once', async () => {
  const bytes = Buffer.concat([logsRequest([claudeEvent()]), Buffer.alloc(6 * 2 ** 20, ' ')]);
  const order: number[] = [];
  await Promise.all([0, 1, 2].map((nth) => readExport({ ...LOCAL, bytes }).then(() => order.push(nth))));
  expect(order).toEqual([2, 0, 1]);
});

test('a zero or false in protobuf is a value, as it is in JSON', () => {
  const json = logsRequest([
    claudeEvent({ output_tokens: 0 }),
    claudeEvent({ 'event.name': 'compaction', success: false }),
  ]);
  const read = readHere({ ...LOCAL, encoding: 'protobuf', bytes: encodeMessage('logsRequest', JSON.parse(json)) });
  expect(read.batch.facts).toMatchObject({ requests: [{ output: 0, cacheRead: 0 }], compactions: [] });
  expect(read).toEqual(readHere({ ...LOCAL, bytes: json }));
});
