import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Installation } from '../../support/installation';
import { scratchFolder } from '../../support/scratch';

test("the demo serves a team, ignores the user's settings and leaves nothing behind", async () => {
  const temporary = scratchFolder();
  const user = new Installation({ TMPDIR: temporary, HARNESSMETER_DATABASE_URL: 'postgres://127.0.0.1:1/never' });
  const demo = await user.listen('demo');

  expect(await user.get('status')).toMatchObject({ demo: true, storage: 'embedded', following: [] });
  const { rows, totals } = await user.get('usage?by=person');
  expect(rows).toHaveLength(6);
  expect(totals.unpricedRequests).toBe(0);
  expect((await user.get('usage?by=day')).rows.length).toBeGreaterThan(70);
  expect((await user.get('sources')).reasons).toEqual([]);

  const verdicts = Object.fromEntries((await user.get('verdicts')).rows.map(({ name, verdict }) => [name, verdict]));
  expect(verdicts).toMatchObject({
    'plan-first': 'may-delete',
    wiki: 'may-delete',
    'PreToolUse:guard.sh': 'protected',
  });
  expect(verdicts['release-notes']).not.toBe('may-delete');
  expect((await user.get('retirements')).rows).toMatchObject([{ name: 'jquery-upgrade' }]);
  for (const kind of ['spawn-storm', 'spawn-limit', 'message-queue-cap', 'message-backlog']) {
    expect((await user.get(`alerts?kind=${kind}`)).total, kind).toBe(1);
  }
  expect((await user.get('alerts?kind=burn-rate')).total).toBeGreaterThan(0);

  // Under `npm start`, one Ctrl-C can arrive twice.
  demo.child.kill('SIGINT');
  await setTimeout(20);
  expect((await demo.stop('SIGINT')).status).toBe(0);
  expect(fs.readdirSync(temporary)).toEqual([]);
  expect(fs.existsSync(user.dataDir)).toBe(false);
});
