import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scanInto } from '@/collectors/harness/scan-into';
import { importFiles } from '@/collectors/runtime/import-files';
import { generateHistory } from '@/lib/demo/generate';
import { planLimitReadings } from '@/lib/demo/plan-limits';
import { writeRepositories } from '@/lib/demo/repos/repositories';
import { Mentions } from '@/lib/tombstones/mentions';
import { dumpOf, tablesNaming } from '../../support/dump';
import { scratchDatabaseUrl } from '../../support/postgres';
import { callRoute } from '../../support/routes';
import { scratchFolder } from '../../support/scratch';
import { query, testService } from '../../support/service';
import { TeamServer } from '../../support/team';
import { factsOf, reply } from '../../support/transcripts';

const { service, database, totals, by } = await testService();
const now = Date.now();
const history = () => generateHistory(scratchFolder(), { seed: 5, now, days: 30, people: 2 }).homes;
const homes = history();
const [{ person }, { person: other }] = homes;
const post = (route: string, body?: object) => callRoute(service, route, 'POST', body);

async function sendAll(from = homes, as = (name: string) => name) {
  for (const home of from) await importFiles([home.path], service, { person: as(home.person) });
  for (const checkout of writeRepositories(scratchFolder(), 2, 'now')) {
    await scanInto(service, checkout.path, { person: checkout.person, machine: 'laptop', at: Date.now() });
  }
  await service.ingest({ facts: planLimitReadings(weeks, now), checkpoints: [] });
}

let weeks = [];
await sendAll();
weeks = await by('person,week');
await sendAll();
const ids = (await by('session', `person=${person}`)).map(({ session }) => session);
const traces = async () => tablesNaming(await dumpOf(database.db), [person, ...ids]);
const others = async () => {
  const routes = ['usage?by=session,day', 'tools?', 'cache-misses?', 'runs?', 'compactions?', 'alerts?kind=compaction'];
  return Promise.all(routes.map((route) => callRoute(service, `${route}&person=${other}`)));
};
const before = await others();

test('nothing of theirs is left in any table or backup, and nothing of the others is lost', async () => {
  await service.changePerson({ person, team: 'platform' });
  await post('channels', { name: 'Never sent', target: { type: 'slack', url: 'https://example.test/hook' } });
  await post('review/send');
  await post('alert-rules', {
    kind: 'budget',
    name: 'Their budget',
    scope: { person: [person] },
    settings: { usd: 1 },
  });
  await post('alert-rules', { kind: 'budget', name: 'Both', scope: { person: [person, other] }, settings: { usd: 1 } });
  await post('silences', { matchers: { session: ids[0] }, comment: 'Known.', minutes: 60 });
  await post('silences', { matchers: { kind: 'tool-loop' }, comment: `Asked for by ${person}.`, minutes: 60 });
  await post('decisions', { kind: 'skill', name: 'commit', action: 'keep', by: person });
  await post('invitations', { email: 'somebody@example.test', person });
  await post('views', { name: 'Theirs', address: `/cache?person=${person}` });
  await service.watchAlerts(Date.now());
  await service.setRetention(20);
  await service.backUp();
  const held = [
    'sessions',
    'requests',
    'usage_slots',
    'cache_slots',
    'component_sessions',
    'frozen_sessions',
    'alerts',
    'notices',
  ];
  const also = [
    'inventories',
    'source_files',
    'plan_limits',
    'alert_rules',
    'silences',
    'component_decisions',
    'saved_views',
  ];
  expect(Object.keys(await traces())).toEqual(expect.arrayContaining([...held, ...also]));
  const { requests } = await totals(`person=${person}`);
  await service.components(query());

  expect(await post('erasures', { person })).toMatchObject({ requests, backupsRemoved: 1 });
  expect(await traces()).toEqual({});
  expect(await others()).toEqual(before);
  expect(await totals()).toEqual(before[0].totals);
  expect((await service.components(query(`person=${person}`))).rows.filter((row) => row.sessionsLoaded > 0)).toEqual(
    [],
  );
  expect(await service.silences()).toMatchObject([{ comment: 'Asked for by (erased).' }]);
  const added = (await service.alertRules()).filter(({ readyMade }) => !readyMade);
  expect(added).toMatchObject([{ name: 'Both', scope: { person: [other] } }]);
  const { folder, rows: kept } = await service.keptBackups();
  expect(kept).toMatchObject([{ reason: 'after-erasure' }]);
  expect(gunzipSync(fs.readFileSync(path.join(folder, kept[0].name))).includes(person)).toBe(false);
});

test('it stays erased when it is sent again, from anywhere and under any name', async () => {
  await sendAll();
  await sendAll(history());
  await sendAll(history().slice(0, 1), () => 'another-name');
  await service.derive();
  expect(await traces()).toEqual({});
  expect(await totals()).toEqual(before[0].totals);
  expect((await service.coverage()).refused.map(({ reason }) => reason)).toContain('of a person who was erased');
});

test('their new work is refused until an admin readmits them, and then only that is metered', async () => {
  const work = async (session: string, at: number) => {
    const event = { id: session, session, thread: '', claim: 0, detailClaim: 0, at, branch: null };
    const facts = factsOf(reply('req_1'));
    const sessions = facts.sessions.map((fact) => ({ ...fact, session, person }));
    await service.ingest({
      facts: { ...facts, sessions, threads: [], requests: [{ ...facts.requests[0], ...event }] },
      checkpoints: [],
    });
  };
  await work('while-erased', Date.now() + 1000);
  await expect(post('readmissions', { person: other })).rejects.toThrow(/Nobody was erased/);
  await post('readmissions', { person });
  await work('while-erased', Date.now() + 1000);
  await work('before-the-erasure', now - 1000);
  await work('after-readmission', Date.now() + 1000);
  await sendAll(history());
  expect(await by('session', `person=${person}`)).toMatchObject([{ session: 'after-readmission' }]);
});

test('a name is found only whole, and a session only by a long id', () => {
  const mentions = new Mentions(['ann', 'a b@x.test'], ['1', '0b5c1e0e-77aa']);
  const found = ['for ann.', '/home/ann/x', '?person=a+b%40x.test', 'rollout-2026-0b5c1e0e-77aa.jsonl'];
  const spared = ['planner', 'ann-marie', 'ann.lee@x.test', 'jo.ann', '/1/', '0b5c1e0e-77aa-2', { ann: 1 }];
  expect([...found, ...spared].filter((text) => mentions.foundIn(text))).toEqual(found);
});

test('on a team server the command asks first, spares the last admin, and ends the account and its keys', async () => {
  const team = new TeamServer({ HARNESSMETER_DATABASE_URL: await scratchDatabaseUrl() });
  await team.serveTeam();
  const admin = await team.firstAdmin();
  const member = await team.addPerson(admin, 'backend-9', 'member', 'platform');
  const [own, shared] = [
    await team.addKey(member, 'ingest', { name: 'backend-9 laptop' }),
    await team.addKey(admin, 'ingest', { shared: true }),
  ];
  const facts = factsOf(reply('req_1'));
  const upload = async (key: object) =>
    (await team.call(key, 'POST', '/api/v1/facts', { facts, checkpoints: [] })).status;
  expect(await upload(own)).toBe(200);

  const refused = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });
  expect(await team.attempt('erase', 'backend-9')).toMatchObject(refused('1 session with 1 request'));
  expect(await team.attempt('erase', 'backend-0', '--yes')).toMatchObject(refused('Nothing is stored'));
  expect(await team.attempt('erase', 'lead-1', '--yes')).toMatchObject(refused('only admin'));
  expect((await team.get('usage')).totals.requests).toBe(1);

  await team.run('erase', 'Backend-9@example.test', '--yes');
  expect([await upload(own), await upload(shared)]).toEqual([401, 200]);
  expect((await team.call(member, 'GET', '/api/v1/usage')).status).toBe(401);
  const file = path.join(team.home, 'backup');
  await team.run('backup', file);
  const lines = gunzipSync(fs.readFileSync(file)).toString().split('\n');
  expect(lines.filter((line) => /backend-9/i.test(line) || line.includes(facts.sessions[0].session))).toEqual([]);
});
