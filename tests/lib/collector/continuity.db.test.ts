import { expect, test } from 'vitest';
import { readChoices } from '@/lib/collector/choices';
import { withContinuity } from '@/lib/collector/continuity';
import { scratchFolder } from '../../support/scratch';
import { batchOf, testService } from '../../support/service';
import { keyOf } from '../../support/uploaders';

const { service, rows } = await testService();

test('a collector sends again after a restore, even if it went on uploading, but not after a lost answer', async () => {
  const [folder, uploader] = [scratchFolder(), keyOf(null)];
  let losesAnswer = false;
  const server = {
    hello: async () => ({ uploads: await service.noteMachine(uploader) }),
    async post(_route, _body, _wanted, upload) {
      await service.ingest(batchOf({}), { ...uploader, upload });
      if (losesAnswer) throw new Error('lost');
    },
  };
  const link = withContinuity(server, folder, () => {});
  const upload = () => link.post('facts', {}, () => {});
  const resendAt = () => link.hello().then(() => readChoices(folder).resendAt);

  await upload();
  losesAnswer = true;
  await expect(upload()).rejects.toThrow('lost');
  losesAnswer = false;
  await upload();
  expect(await resendAt()).toBe(0);

  await rows('update harnessmeter.machines set uploads = 1');
  for (let more = 0; more < 3; more += 1) await upload();
  const first = await resendAt();
  expect(first).toBeGreaterThan(0);
  await upload();
  expect(await resendAt()).toBe(first);
});
