import { sql } from 'drizzle-orm';
import { beforeEach, expect, test } from 'vitest';
import { OPERATOR, ROLE_RIGHTS } from '@/lib/core/access';
import { scopeOf, USAGE } from '@/lib/usage/scope';
import { query } from '@/tests/support/service';
import { alertBench, compaction, DAY, HOUR, MINUTE, NOW, session, spending } from '../alerts/support';

const { service, add, list, told, rows, by, totals, database } = await alertBench();

const move = (person: string, team: string | null) => service.changePerson({ person, team });
const costs = async (dimension: string) => (await by(dimension)).map((row) => [row[dimension], row.costUsd]);

beforeEach(async () => {
  const spent = { a: 1, b: 2, c: 4, d: 8 };
  await add({
    sessions: Object.keys(spent).map((person) => session(person, { person, team: 'agents' })),
    requests: Object.entries(spent).map(([id, usd]) => spending(usd, NOW - 7 * DAY, { session: id })),
  });
  for (const [person, team] of ['a web', 'b web', 'c api'].map((pair) => pair.split(' '))) await move(person, team);
});

test('teams add up to the whole, and follow a move at once', async () => {
  expect(await costs('team')).toEqual([
    [null, 8],
    ['api', 4],
    ['web', 3],
  ]);
  expect((await totals('team=web&team=(none)')).costUsd).toBe(11);
  expect((await totals('team=agents')).requests).toBe(0);
  await move('b', 'api');
  expect((await service.sessions(query('team=api'))).rows.map((row) => row.person)).toEqual(['c', 'b']);
});

test('under the limit a move changes no past figure, and without it the past moves too', async () => {
  await service.saveAlertRule('compaction', { scope: {} });
  await add({ compactions: [compaction(NOW, { session: 'b' })] });
  const figures = async () => [await costs('team'), (await list('compaction')).map(({ team }) => team)];
  const before = await figures();
  await service.setPrivacy({ limitPersonFigures: true });
  for (const [person, team] of [
    ['b', 'api'],
    ['d', 'web'],
    ['c', null],
    ['b', 'data'],
  ])
    await move(person, team);
  await service.saveAlertRule('compaction', { scope: { team: ['web', 'data'] } });
  expect(await figures()).toEqual(before);

  await add({ requests: [spending(16, NOW + HOUR, { session: 'b' }), spending(32, NOW + HOUR, { session: 'c' })] });
  expect(await costs('team')).toEqual([
    [null, 40],
    ['data', 16],
    ['api', 4],
    ['web', 3],
  ]);
  await service.setPrivacy({ limitPersonFigures: false });
  await move('b', 'data');
  expect((await totals('team=data')).costUsd).toBe(18);
});

test('a read that names no team does not touch the memberships', async () => {
  const plan = async (search: string) =>
    JSON.stringify([...(await database.db.execute(sql`explain select count(*) ${scopeOf(USAGE, query(search))}`))]);
  expect(await plan('person=a')).not.toMatch(/memberships|former_teams/);
  expect(await plan('team=web')).toContain('memberships');
});

test('a budget covers a team, and its review leaves out other teams’ budgets', async () => {
  for (const name of ['web', 'api']) {
    await service.saveAlertRule(undefined, { kind: 'budget', name, scope: { team: [name] }, settings: { usd: 4 } });
  }
  expect((await service.budgets()).map(({ spentUsd }) => spentUsd).sort()).toEqual([3, 4]);
  expect(new Set((await list('budget', 'team=api')).map(({ ruleName }) => ruleName))).toEqual(new Set(['api']));

  const byTeam = ({ document }) => document.sections.find(({ title }) => title === 'By team');
  const section = byTeam(await service.review({ tz: 'UTC' }));
  expect(section.table.rows.map(({ cells }) => `${cells[0]} ${cells[2]}`)).toEqual([
    'No team $8.00',
    'api $4.00',
    'web $3.00',
  ]);
  expect(section.table.rows[2].path).toMatch(/^\/review\?.*team=web$/);
  const own = await service.review({ tz: 'UTC', filters: { team: ['web'] } });
  expect([own.totals.costUsd, own.budgets.map(({ name }) => name), byTeam(own)]).toEqual([3, ['web'], undefined]);
});

test('rules and silences take a team, and alerts move with their person', async () => {
  await service.saveAlertRule('compaction', { scope: { team: ['web'] } });
  await add({ compactions: ['a', 'c'].map((id) => compaction(NOW, { session: id })) });
  expect(await told()).toMatchObject([{ facts: expect.arrayContaining([{ label: 'Team', value: 'web' }]) }]);
  await move('c', 'web');
  expect((await list('compaction', 'team=web')).map(({ person }) => person).sort()).toEqual(['a', 'c']);

  await service.addSilence({ matchers: { team: 'web' }, minutes: 60 });
  await add({ compactions: [compaction(NOW + MINUTE, { session: 'b' })] });
  expect(await told(NOW + MINUTE)).toEqual([]);
});

test('plan limits and their alerts follow the team', async () => {
  const reading = { client: 'codex', windowMinutes: 300, resetsAt: NOW + HOUR, usedPercent: 99, at: NOW };
  await add({ planLimits: ['a', 'c'].map((person) => ({ ...reading, person })) });
  expect((await service.planLimits(query('team=api'))).rows).toMatchObject([{ person: 'c' }]);
  expect(await list('plan-limit', 'team=api')).toMatchObject([{ person: 'c' }]);
  await move('a', 'api');
  expect(await list('plan-limit', 'team=web')).toEqual([]);
});

const addAccount = (person: string, role: string) =>
  rows(`insert into harnessmeter.users (id, name, email, email_verified, role, person, created_at, updated_at)
        values ('${person}', '${person}', '${person}@example.test', true, '${role}', '${person}', now(), now())`);

test('who has gone quiet: machines, people without one, and accounts that never sent', async () => {
  await rows(`insert into harnessmeter.machines (machine, name, person, seen_at) values
    ('1', 'idle', 'a', ${NOW - HOUR}), ('2', 'old', 'a', ${NOW - 22 * DAY}), ('3', 'lost', 'b', ${NOW - 40 * DAY}),
    ('4', 'replaced', 'b', ${NOW - 70 * DAY})`);
  await add({ requests: [spending(1, NOW - DAY, { session: 'd' })] });
  for (const [person, role] of ['new member', 'finance viewer', 'd member'].map((pair) => pair.split(' '))) {
    await addAccount(person, role);
  }
  const quiet = async (search = '') =>
    (await service.quiet(query(search))).rows.map(({ person, machine, daysLeft }) => [person, machine, daysLeft]);
  expect(await quiet()).toEqual([
    ['a', 'old', 8],
    ['c', null, 23],
    ['new', null, null],
    ['b', 'lost', 0],
  ]);
  expect(await quiet('team=api')).toEqual([['c', null, 23]]);
  expect((await list('collector-quiet', 'person=a')).map(({ title }) => title)).toEqual(['old has gone quiet']);
  await service.saveAlertRule('collector-quiet', { settings: { hours: 240 } });
  expect(await quiet('team=api')).toEqual([]);
});

const account = (id: string, role: string) => ({
  name: id,
  rights: ROLE_RIGHTS[role],
  user: { id, role, person: id },
  key: null,
});
const [member, viewer, admin] = [account('a', 'member'), account('v', 'viewer'), account('l', 'admin')];
const names = async (who) => (await service.savedViews(who)).map(({ name }) => name);

test('a saved view is its owner’s until it is shared', async () => {
  await service.saveView(OPERATOR, { name: 'Local', address: '/' });
  const { id } = await service.saveView(member, { name: 'Mine', address: '/sessions?team=web&token=secret#list' });
  expect(await service.savedViews(member)).toMatchObject([{ path: '/sessions', search: 'team=web', own: true }]);
  expect([await names(viewer), await names(admin)]).toEqual([[], ['Local']]);
  await expect(service.removeView(admin, id)).rejects.toThrow('no saved view');

  await service.changeView(member, id, { shared: true, name: 'Ours' });
  expect(await service.savedViews(viewer)).toMatchObject([{ name: 'Ours', own: false }]);
  await expect(service.changeView(viewer, id, { name: 'Taken' })).rejects.toThrow('no saved view');
  await expect(service.saveView(viewer, { name: 'x', address: '/', shared: true })).rejects.toThrow('member or admin');
  await service.removeView(admin, id);
  expect(await names(member)).toEqual([]);
});

test.each([
  ...['https://example.test/', '//example.test', '/\\example.test', '/\t/example.test', 'javascript:alert(1)', ''],
  ...[
    '/sessions/..',
    '/sessions/%2e%2E',
    '/sessions/../api/v1/usage',
    '/api/v1/usage',
    '/settings/people',
    '/views/abc',
  ],
  ...['/sign-in?next=//example.test', '/?from=yesterday'],
])('a view cannot lead to %j', async (address) => {
  await expect(service.saveView(member, { name: 'x', address })).rejects.toThrow('address');
});
