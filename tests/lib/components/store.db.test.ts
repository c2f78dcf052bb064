import { expect, test } from 'vitest';
import { DigestStore } from '@/lib/components/evidence/store';
import { testService } from '../../support/service';
import { work } from '../../support/uploaders';

const { service, database, rows } = await testService();

test('digests of an earlier version, read while they are being redone, are not held afterwards', async () => {
  await service.ingest(work('s', ['a']));
  await service.derive();
  await rows('update harnessmeter.derivations set version = 0');
  await rows(`update harnessmeter.component_sessions set digest = digest::jsonb || '{"prompts": 99}'`);
  const store = new DigestStore(database.db);
  await store.read(true);
  await service.derive();
  expect((await store.read()).sessions).toMatchObject([{ session: 's', prompts: 0 }]);
});
