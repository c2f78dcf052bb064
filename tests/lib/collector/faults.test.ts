import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { picksIn } from '@/lib/cli/questions';
import { changeChoices } from '@/lib/collector/choices';
import { backoffMs } from '@/lib/collector/daemon';
import { MOST_UPLOAD_FACTS } from '@/lib/core/protocol';
import { enrol, KEY, Laptop, startWiretap } from '../../support/laptop';
import { freePort } from '../../support/ports';

const laptop = new Laptop();
const shop = laptop.repository('shop');
const { tap } = await enrol(laptop, '--all');
beforeEach(() => void Object.assign(tap, { heard: [], fault: () => undefined }));

const hello = (protocol: number, oldestProtocol: number) => ({
  protocol,
  oldestProtocol,
  version: '9.0.0',
  person: null,
});
const many = (prefix: string, length: number) => Array.from({ length }, (_, index) => `req_${prefix}_${index}`);
const sizeOf = ({ facts }) => Object.values(facts).flat().length;

test('the key is readable only by its owner, and is in no client setting', () => {
  expect(fs.statSync(path.join(laptop.state, 'enrolment.json')).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(laptop.settings)).not.toMatch(new RegExp(`${KEY}|${new URL(tap.url).host}"`));
});

test.each([
  ['a revoked key', 'facts', [401], /refused the key: it is wrong or was revoked/],
  ['a read key', 'hello', [403], /does not let this key send data/],
  ['a database fault', 'facts', [503, {}, { 'retry-after': '30' }], /cannot take data now \(503\)/],
  ['an older server', 'hello', [200, hello(0, 0)], /server is 9.0.0. Ask an admin to upgrade the server/],
  ['a much newer server', 'hello', [200, hello(3, 2)], /Upgrade Harnessmeter on the collector's machine/],
  ['a server upgraded meanwhile', 'facts', [426, { error: 'Upgrade the collector.' }], /Upgrade the collector/],
  ['a server without the route', 'hello', [404], /ask an admin to upgrade the server/],
  ["a network's sign-in page", 'facts', [200, '<html>'], /does not answer as a team server/],
])('with %s it says so, and sends the same data later', async (title, route, answer, message) => {
  laptop.record('s1', shop, [`req_${title}`]);
  tap.fault = (heard) => heard.route === route && answer;
  const { status, stderr } = await laptop.attempt('collect', '--once');
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toContain('kept on this machine');
  Object.assign(tap, { heard: [], fault: (heard) => heard.route === 'hello' && [200, hello(2, 1)] });
  await laptop.run('collect', '--once');
  expect(tap.requests()).toEqual([`req_${title}`]);
});

test('a redirect is not followed', async () => {
  const elsewhere = await startWiretap();
  tap.fault = ({ route }) => [307, {}, { location: `${elsewhere.url}/api/v1/${route}` }];
  expect((await laptop.attempt('collect', '--once')).stderr).toContain('redirects elsewhere');
  expect(elsewhere.heard).toEqual([]);
});

test('uploads are bounded, wait out a 429, shrink after a 413, and resume after a failure', async () => {
  const requests = many('bulk', 2.4 * MOST_UPLOAD_FACTS);
  laptop.record('s2', shop, requests);
  const answers = [[429], undefined, undefined, [500]];
  tap.fault = ({ route }) => route === 'facts' && answers.shift();
  expect((await laptop.attempt('collect', '--once')).status).toBe(1);
  const first = tap.requests();
  expect(Math.max(...tap.taken('facts').map(sizeOf))).toBe(MOST_UPLOAD_FACTS);

  Object.assign(tap, { heard: [], fault: ({ route, body }) => route === 'facts' && sizeOf(body) > 2000 && [413] });
  await laptop.run('collect', '--once');
  expect([...new Set([...first, ...tap.requests()])].sort()).toEqual(requests.sort());
  expect(tap.requests()).not.toContain('req_bulk_0');
});

test('a withdrawal stops an upload that is waiting its turn', async () => {
  const other = laptop.repository('other');
  laptop.record('s3', other, ['req_other']);
  laptop.record('s1', shop, ['req_beside']);
  tap.fault = ({ route }) => {
    if (route !== 'facts' || tap.heard.some(({ status }) => status === 429)) return false;
    changeChoices(laptop.state, { answers: { [other]: false } });
    return [429];
  };
  await laptop.run('collect', '--once');
  expect(tap.requests()).toEqual(['req_beside']);
});

test('nothing is sent twice, unless that is asked for', async () => {
  await laptop.run('collect', '--once');
  expect(tap.heard.map(({ route }) => route)).toEqual(['hello']);
  await laptop.run('collect', '--once', '--resend');
  expect(tap.requests()).toEqual(expect.arrayContaining(['req_beside', 'req_bulk_0']));
  expect(tap.taken('inventories').map(({ project }) => project)).toEqual(['shop', null]);
});

test('a failed enrolment changes nothing', async () => {
  const fresh = new Laptop({ HARNESSMETER_KEY: 'hm_wrong' });
  tap.fault = () => [401];
  for (const [server, message] of [
    [tap.url, 'refused the key'],
    [`http://127.0.0.1:${await freePort()}`, 'Cannot reach'],
    ['meter.example.test', '--server takes an http or https address'],
  ]) {
    expect(await fresh.attempt('connect', '--server', server)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  }
  expect(tap.heard).toMatchObject([{ headers: { authorization: 'Bearer hm_wrong' } }]);
  expect([fs.existsSync(fresh.state), fs.readdirSync(path.join(fresh.home, '.claude'))]).toEqual([false, []]);
  expect((await fresh.attempt('collect')).stderr).toContain('not enrolled');
});

test('waits double up to five minutes, and are never shorter than the server asks', () => {
  expect([1, 2, 3, 7, 5000].map((failures) => backoffMs(failures, 0, 1))).toEqual([5e3, 10e3, 20e3, 300e3, 300e3]);
  expect([backoffMs(1, 0, 0), backoffMs(1, 90e3, 0)]).toEqual([2500, 90e3]);
});

test('an answer that is unclear picks nothing', () => {
  expect(['1, 3-4', 'ALL', 'none'].map((answer) => picksIn(answer, 4))).toEqual([[0, 2, 3], [0, 1, 2, 3], []]);
  for (const answer of ['0', '5', '3-2', 'all but 2', '1 x', '-2']) expect(picksIn(answer, 4)).toBeUndefined();
});
