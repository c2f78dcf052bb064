import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strip } from '@/collectors/gemini/hook-strip';
import { logOf } from '@/collectors/otlp/values';
import { scanRoots } from '@/collectors/runtime/scan';
import { batchSchema } from '@/lib/core/batch';
import { recordsIn } from '../../support/json-lines';
import { deliverHooks, newDelivery, recordedBodies } from '../../support/live';
import { scratchFolder, writeFile } from '../../support/scratch';
import { jsonLines, read } from '../../support/transcripts';
import { CHAT, deliverLogs, recorded } from './support';

const file = path.join(scratchFolder(), CHAT);
const payloads = recordsIn(recorded('hooks.jsonl'));

const SOURCES = {
  files: {
    records: scanRoots([recorded('home')]).files.flatMap((chat) => recordsIn(chat.path)),
    batchOf(records) {
      const { facts, checkpoint } = read(writeFile(file, jsonLines(records)));
      return { facts: facts.take(), checkpoints: [checkpoint] };
    },
  },
  logs: {
    records: recordedBodies(recorded('otlp'))
      .filter(({ signal }) => signal === 'logs')
      .flatMap(({ bytes }) => JSON.parse(bytes.toString()).resourceLogs[0].scopeLogs[0].logRecords)
      .map((record) => logOf({}, record).attributes),
    batchOf: (records) => deliverLogs(records).toBatch(),
  },
  hooks: { records: payloads, batchOf: (records) => deliverHooks(newDelivery(), 'gemini', records).toBatch() },
};

const revived = (records: object[], reviver) => records.map((record) => JSON.parse(JSON.stringify(record), reviver));

/** Every string but the names, ids and working directory that are meant to be kept. */
const KEPT =
  /^(id|sessionId|session.id|session_id|prompt_id|agentId|agent_id|agent_?[nN]ame|name|(function|tool|server|mcp_server|hook_event|event).name|mcp_servers|type|kind|status|role|model|startTime|(event\.)?timestamp)$/;
const isContent = (key, value) => typeof value === 'string' && !KEPT.test(key) && value !== '/home/dev/shop';
const marked = (records: object[]) =>
  revived(records, (key, value) => (isContent(key, value) ? `${value} SECRET` : value));

test.each(Object.keys(SOURCES))('no content of %s reaches the facts or the saved state', (source) => {
  const { records, batchOf } = SOURCES[source];
  const batch = batchOf(marked(records));
  expect(batch.facts.toolCalls.length).toBeGreaterThan(10);
  expect(JSON.stringify(batch)).not.toContain('SECRET');
});

test('a stripped payload holds no content, and can be stripped again', () => {
  const stripped = marked(payloads).map(strip);
  expect(JSON.stringify(stripped)).not.toContain('SECRET');
  expect(stripped.map(strip)).toEqual(stripped);
});

test.each(Object.keys(SOURCES))('whatever replaces any field of %s, the facts are valid', (source) => {
  const { records, batchOf } = SOURCES[source];
  const odd = fc.constantFrom(null, -1, 0.5, 1e300, '', '\0\ud800', 'y'.repeat(999), [], [null], {}, false, 'mcp___');
  fc.assert(
    fc.property(fc.infiniteStream(fc.nat(14)), fc.infiniteStream(odd), (dice, values) => {
      const batch = batchOf(
        revived(records, (key, value) => (key && dice.next().value === 7 ? values.next().value : value)),
      );
      batchSchema.parse(batch);
      expect(JSON.stringify(batch)).not.toContain('unexpected shape');
    }),
    { numRuns: 100 },
  );
});
