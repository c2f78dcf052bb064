import { expect, test } from 'vitest';
import { inTransaction } from '@/db/client';
import { erasePerson } from '@/lib/care/erasure';
import { duringVisit } from '@/lib/core/visit';
import { batchOf, query, testService } from '../../support/service';
import { factsOf, reply } from '../../support/transcripts';
import { until } from '../../support/until';
import { work } from '../../support/uploaders';

const { service, database, rows, totals } = await testService();
const [request] = factsOf(reply('r')).requests;
const asPage = (read) => duringVisit({}, read);
const pageTotal = () => asPage(async () => (await service.usage(query(), [])).totals.requests);

function fileOf(name: string, count: number) {
  const requests = Array.from({ length: count }, (_, n) => ({ ...request, id: `${name}${n}`, session: name }));
  const checkpoint = { path: `/${name}`, sizeBytes: 1, modifiedAt: 1, readerVersion: 1, readBytes: 1, lines: 1 };
  return { ...batchOf({ requests }), checkpoints: [{ ...checkpoint, skipped: {}, deleted: false }] };
}

test('pages do not wait for a large import, and say so until they show all of it; other reads wait', async () => {
  const stop = new AbortController();
  const ran = new Set();
  const jobs = service.runJobs({ signal: stop.signal, url: '', log() {}, ran: ({ name }) => ran.add(name) });
  await until('the jobs', () => ran.has('upkeep') && ran.size > 8);

  await service.ingest(fileOf('small', 300));
  expect(await pageTotal()).toBe(300);
  expect((await asPage(service.status)).analysing).toBe(false);

  await service.ingest(fileOf('large', 6000));
  expect((await asPage(service.status)).analysing).toBe(true);
  expect((await totals()).requests).toBe(6300);

  await until('the analyses', async () => !(await service.status()).analysing);
  expect(await pageTotal()).toBe(6300);
  stop.abort();
  await jobs;
});

test('meanwhile a page judges no alert by the part that it sees, and shows nobody who was erased', async () => {
  await service.saveAlertRule(undefined, { kind: 'budget', name: 'Tiny', settings: { usd: 0.01 } });
  await service.ingest(work('theirs', ['theirs'], 'leaver'));
  await service.derive();
  await service.ingest(fileOf('later', 1));
  const held = async () => (await service.components(query())).sessions;
  const before = await held();
  // The jobs have stopped, so this stays unanalysed.
  await service.ingest(fileOf('larger', 6000));
  await rows('delete from harnessmeter.alerts');
  const alerts = async () => (await service.alerts(query(), { kinds: ['budget'] })).total;

  expect(await asPage(alerts)).toBe(0);
  await erasePerson(database.db, 'leaver', database.upkeep);
  expect(await asPage(held)).toBe(before - 1);
  expect(await alerts()).toBeGreaterThan(0);
});

test.runIf(database.kind === 'embedded')('a transaction lets a page go first, but not for ever', async () => {
  const order = [];
  const transact = (name) => inTransaction(database.db, async () => order.push(name));
  await Promise.all([asPage(() => service.ping().then(() => transact('page'))), transact('import')]);
  expect(order).toEqual(['page', 'import']);

  const waiting = transact('awaited by a page');
  await asPage(() => waiting);
  expect(order).toHaveLength(3);
});
