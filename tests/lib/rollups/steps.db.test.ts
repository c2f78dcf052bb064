import { expect, test } from 'vitest';
import { refreshDerived } from '@/lib/rollups/derived';
import { batchOf, testService } from '../../support/service';
import { NOW, request, times } from '../alerts/support';

const { service, database } = await testService();

test('a derivation takes every session once, in steps of so many requests, and a larger session alone', async () => {
  const sizes = { a: 4, b: 6, c: 1, d: 25, e: 3, f: 3 };
  const requests = Object.entries(sizes).flatMap(([session, size]) => times(size, () => request(NOW, { session })));
  await service.ingest(batchOf({ requests }));
  await service.settle();

  const steps: string[] = [];
  const recompute = async (_tx, sessions) => void steps.push(sessions.join(''));
  await refreshDerived(database.db, { name: 'steps', version: 1, requestsPerStep: 10, recompute });
  expect(steps).toEqual(['ab', 'c', 'd', 'ef']);
});
