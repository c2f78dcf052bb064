import { expect, test } from 'vitest';
import { IngestQueue, QueueFull } from '@/lib/ingest/queue';
import { Receiver } from '@/lib/server/receiver';
import { Server } from '@/lib/server/server';
import { claudeEvent, logsRequest } from '../../support/otlp';
import { onCleanUp } from '../../support/scratch';
import { batchOf } from '../../support/service';
import { factsOf, reply } from '../../support/transcripts';

const batch = (id) => batchOf({ requests: factsOf(reply(id)).requests });
const idsIn = ({ facts }) => facts.requests.map(({ id }) => id);

test('what arrives during a commit is committed together, and nothing is acknowledged before that', async () => {
  const log = [];
  const queue = new IngestQueue(async (merged) => {
    await new Promise(setImmediate);
    log.push(idsIn(merged));
  });
  await Promise.all(['a', 'b', 'c', 'b'].map((id) => queue.submit(batch(id)).then(() => log.push(id))));
  expect(log).toEqual([['a'], 'a', ['b', 'c'], 'b', 'c', 'b']);
});

test('data that the database refuses fails only its own sender', async () => {
  const queue = new IngestQueue(async (merged) => {
    if (idsIn(merged).includes('bad')) throw Object.assign(new Error(), { code: '22003' });
  });
  const results = await Promise.allSettled(['a', 'b', 'bad', 'c'].map((id) => queue.submit(batch(id))));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
});

test('a full queue refuses, and takes more once it has drained', async () => {
  const queue = new IngestQueue(async () => {}, 4);
  const taken = [queue.submit(batch('a')), queue.submit(batch('b'))];
  await expect(queue.submit(batch('c'))).rejects.toBeInstanceOf(QueueFull);
  await Promise.all(taken);
  await queue.submit(batch('c'));
});

test.each([
  ['a full queue', new QueueFull(), 429],
  ['a database fault', new Error('connection lost'), 503],
])('%s tells the sender to try again', async (_case, fault, status) => {
  const server = new Server('token', () => {});
  const url = await server.listen('127.0.0.1', 0);
  onCleanUp(() => server.close());
  server.use({ service: {}, receiver: new Receiver({ ingest: () => Promise.reject(fault) }, { person: null }) });
  const body = logsRequest([claudeEvent()]);
  const answer = await fetch(`${url}/v1/logs`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json' },
  });
  expect([answer.status, answer.headers.get('retry-after')]).toEqual([status, '1']);
});
