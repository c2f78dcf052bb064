import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Installation } from '../../support/installation';
import { recordedBodies } from '../../support/live';
import { fixture } from '../../support/samples';

test('doctor follows a set-up from files alone to connected, and fails on what is broken', async () => {
  const user = new Installation({ PATH: path.dirname(process.execPath) });
  expect((await user.run('doctor')).stdout).toMatch(/note +Found no Claude Code/);
  fs.cpSync(fixture('basic', 'projects'), path.join(user.home, '.claude', 'projects'), { recursive: true });
  expect((await user.run('doctor')).stdout).toMatch(/note +Nothing is stored yet/);
  await user.run('import');
  const alone = (await user.run('doctor')).stdout;
  expect(alone).toMatch(/note +No server is running/);
  expect(alone).toMatch(/note +Our hooks are not in its settings/);
  expect(alone).toMatch(/note +\$0\.03 of its own total of \$0\.66 is not itemised/);

  await user.serve('--no-watch');
  await user.run('connect', 'claude-code');
  const send = async (wanted) => {
    for (const { signal, bytes } of recordedBodies(fixture('basic', 'otlp'))) {
      const headers = { 'content-type': 'application/json' };
      if (signal === wanted) await fetch(`${user.url}/v1/${signal}`, { method: 'POST', body: bytes, headers });
    }
  };
  await send('metrics');
  expect(await user.attempt('doctor')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/fault +Telemetry events: silent\. It sends only metrics/),
    stderr: expect.stringMatching(/^Found 1 fault\..*\n$/),
  });

  await send('logs');
  const connected = (await user.run('doctor')).stdout;
  expect(connected).not.toContain('Run "harnessmeter connect"');
  expect(connected).toMatch(/ok +Its telemetry goes to this server/);
  expect(connected).toMatch(/ok +\$0\.00 of its own total/);
});
