import { expect, test } from 'vitest';
import { ANONYMOUS, OPERATOR } from '@/lib/core/access';
import { Server } from '@/lib/server/server';
import { onCleanUp } from '../../support/scratch';

const FAULT = 'password authentication failed for user "meter"';
const fail = () => Promise.reject(new Error(FAULT));

test.each([
  ['a stranger', async () => ANONYMOUS, false],
  ['a key that cannot be looked up', fail, false],
  ['the operator', async () => OPERATOR, true],
])("a database's own words reach the log, and only a known caller: %s", async (_who, identify, isTold) => {
  const logged = [];
  const server = new Server((line) => logged.push(line));
  const url = await server.listen('127.0.0.1', 0);
  onCleanUp(() => server.close());
  server.use({
    service: { ping: fail },
    monitor: { watch() {} },
    gate: { url, checkOrigin() {}, answerSignIn: async () => false, identify },
  });
  const reply = await fetch(`${url}/api/v1/health`);
  expect([reply.status, (await reply.json()).error.includes(FAULT)]).toEqual([503, isTold]);
  expect(logged).toEqual([`GET /api/v1/health failed: ${FAULT}`]);
});
