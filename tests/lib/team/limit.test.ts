// Plants what can be known of one person, limits per-person figures, and looks for it everywhere.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { KEY_RIGHTS, ROLE_RIGHTS } from '@/lib/core/access';
import { ROUTE_RULES, rightForPage } from '@/lib/core/access-rules';
import { sumOf } from '@/lib/core/collections';
import { shortId } from '@/lib/core/format';
import { packageFile } from '@/lib/core/package-files';
import { headersOf } from '@/lib/core/protocol';
import { generateHistory } from '@/lib/demo/generate';
import { httpReceiver } from '@/tests/support/receivers';
import { scanned, skill } from '@/tests/support/scanned';
import { scratchFolder } from '@/tests/support/scratch';
import { batchOf } from '@/tests/support/service';
import { TeamServer } from '@/tests/support/team';
import { compaction, DAY, event, session, spending } from '../alerts/support';

const MARKED = 'zq-person';
const PEOPLE = { [MARKED]: 'zq-solo', 'web-1': 'web', 'web-2': 'web', 'web-3': 'web', 'api-1': 'api', 'api-2': 'api' };
const now = Date.now();

const team = new TeamServer({ HARNESSMETER_ALLOW_TARGETS: '127.0.0.0/8' });
await team.serveTeam();
const { homes } = generateHistory(scratchFolder(), { seed: 7, now, days: 12, people: 6 });
for (const [index, person] of Object.keys(PEOPLE).entries()) {
  await team.run('import', homes[index].path, '--person', person);
}
const admin = await team.firstAdmin();
const [marked, member] = [await team.addPerson(admin, MARKED), await team.addPerson(admin, 'web-1')];
const LIMITED = {
  member,
  viewer: await team.addPerson(admin, 'finance-1', 'viewer'),
  'read key': await team.addKey(admin, 'read'),
};
const get = (who: object, route: string) => team.api(who, 'GET', route);
const post = (who: object, route: string, body?: object) => team.api(who, 'POST', route, body);
for (const [person, name] of Object.entries(PEOPLE)) await team.api(admin, 'PATCH', 'people', { person, team: name });

const laptopOf = async (who: object, name: string) => ({
  ...(await team.addKey(who, 'ingest')),
  ...headersOf({ protocol: 1, version: '1.0.0', machine: `${name}-id`, machineName: name }),
});
const [laptop, otherLaptop] = [await laptopOf(marked, 'zq-laptop'), await laptopOf(member, 'plain-laptop')];
const send = (facts: object) => post(laptop, 'facts', { facts: batchOf(facts).facts });
await send({
  sessions: [session('zq-session', { person: MARKED })],
  requests: [spending(5, now - DAY, { session: 'zq-session', branch: 'zq-branch', skill: 'zq-own' })],
  componentUses: [
    event(now - DAY, { session: 'zq-session', kind: 'skill', name: 'zq-own', builtIn: false, unkeyed: null }),
  ],
  planLimits: [{ client: 'codex', person: MARKED, windowMinutes: 300, resetsAt: now + DAY, usedPercent: 99, at: now }],
});
await post(laptop, 'inventories', scanned(skill('review', 'One version.')).inventory);
await post(otherLaptop, 'inventories', scanned(skill('review', 'Another version.')).inventory);
await post(laptop, 'inventories', {
  ...scanned(skill('zq-own')).inventory,
  scope: 'user',
  project: null,
  folder: 'home',
});

const budget = (name: string, scope: object) =>
  post(admin, 'alert-rules', { kind: 'budget', name, scope, settings: { usd: 0.01, period: 'week' } });
const rule = await budget('zq-budget', { person: [MARKED] });
await budget('zq-pair', { person: [MARKED, 'web-1'] });
await budget('zq-small', { team: ['zq-solo'] });
await budget('Web', { team: ['web'] });
await post(admin, 'silences', { matchers: { person: MARKED, kind: 'plan-limit' }, minutes: 60, comment: 'zq-why' });
await post(admin, 'silences', { matchers: { session: 'zq-session' }, minutes: 60 });
await post(admin, 'views', { name: 'zq-view', address: `/sessions?person=${MARKED}`, shared: true });
await post(marked, 'views', { name: 'Last week', address: '/?period=7d', shared: true });
const used = (await get(admin, 'components')).rows.find(
  (row) => row.usedBy.includes(MARKED) && row.usedBy.length > 2 && !row.builtIn,
);
await post(marked, 'decisions', { kind: used.kind, name: used.name, action: 'retire' });
await post(marked, 'decisions', { kind: 'skill', name: 'zq-own', action: 'retire' });
await team.api(admin, 'PUT', 'privacy', { limitPersonFigures: true });

const theirs = (await get(admin, `sessions?person=${MARKED}`)).rows.map((row) => row.session);
const busiest = (await get(admin, `runs?person=${MARKED}`)).rows.find((run) => run.session !== 'zq-session');
const NAMES = ['person', 'solo', 'laptop', 'session', 'branch', 'own', 'budget', 'pair', 'small', 'why', 'view'];
const MARKERS = [...NAMES.map((name) => `zq-${name}`), ...theirs.map(shortId)];

const component = new URLSearchParams({ kind: used.kind, name: used.name });
const ASKED = [
  ...['', 'by=person,team,session,branch&per=branch'].flatMap((search) => [search, `${search}&format=csv`]),
  ...[`person=${MARKED}`, 'team=zq-solo', 'team=web&by=person', 'branch=zq-branch&by=person'],
  `session=${busiest.session}&id=${busiest.session}&thread=${encodeURIComponent(busiest.thread)}&by=person`,
];
const ROUTES = [...ROUTE_RULES]
  .filter(([route]) => route.startsWith('GET '))
  .flatMap(([route, right]) => (right === 'read' ? ASKED : ['']).map((search) => `${route.slice(4)}?${search}`))
  .concat(`component?${component}`, 'component?kind=skill&name=zq-own', 'work-costs?per=skill')
  .concat(`alerts?rule=${rule.id}`, 'review?format=html', 'review?format=markdown')
  .map((route) => `/api/v1/${route}`);
const PAGES = fs
  .readdirSync(packageFile('app'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('page.tsx'))
  .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, '').replace('[id]', busiest.session) || '/')
  .filter((page) => rightForPage(page) !== 'open')
  .concat(['person', 'team', 'branch'].map((by) => `/breakdown?by=${by}`))
  .concat(
    '/cache?by=session',
    '/context/contents?by=person',
    '/agents/work?per=branch',
    `/components/detail?${component}`,
  )
  .concat(`/sessions?person=${MARKED}`, '/team?team=zq-solo', '/review?team=web', '/sources?machine=zq-laptop-id');

const lastSeen = new Map<string, string>();
async function textOf(who: object, path: string) {
  const reply = await team.call(who, 'GET', path);
  const text = await reply.text();
  expect(reply.status, path).toBeLessThan(500);
  // A page that fails after its first bytes is a 200 with an error's digest in it.
  expect(text, path).not.toMatch(/data-dgst="\d|\$RX\("[^"]+","\d/);
  if (!path.startsWith('/api/')) lastSeen.set(path, text);
  return text;
}

/** Where each marker shows. Pages, reviews and the links of savings repeat what was asked, which tells the asker nothing. */
async function sightings(who: object, paths: string[]) {
  const found = [];
  for (const path of paths) {
    const text = await textOf(who, path);
    const isEcho = (marker: string) =>
      !/^\/api\/v1\/(?!review|savings|component\?)/.test(path) && path.includes(marker);
    const shown = MARKERS.filter((marker) => text.includes(marker) && !isEcho(marker));
    found.push(...shown.map((marker) => `${marker} in ${path}`));
  }
  return found;
}
const markersIn = (found: string[]) => [...new Set(found.map((text) => text.split(' ')[0]))].sort();

const FORMS = {
  member: ['Enrol a laptop', 'New key', 'New silence', 'Password', 'Record a decision'],
  viewer: ['New key', 'Password'],
  'read key': [],
};

describe.each(Object.entries(LIMITED))('a %s', (role, who) => {
  test('finds nothing of theirs in any route', async () => expect(await sightings(who, ROUTES)).toEqual([]));
  test('finds nothing of theirs in any page', async () => expect(await sightings(who, PAGES)).toEqual([]));
  test('was offered no link or form there that would be refused', () => {
    const rights = ROLE_RIGHTS[role] ?? KEY_RIGHTS.read;
    const all = (pattern: RegExp) =>
      [...lastSeen.values()].flatMap((html) => [...html.matchAll(pattern)].map(([, found]) => found));
    const links = all(/<a [^>]*href="(\/[^"?#]*)/g);
    const rightOf = (link: string) => ROUTE_RULES.get(link.replace('/api/v1/', 'GET ')) ?? rightForPage(link);
    expect(links.filter((link) => !rights.includes(rightOf(link)))).toEqual([]);
    expect([...new Set(all(/<form [^>]*aria-label="([^"]*)/g))].sort()).toEqual(FORMS[role]);
  });
});

test('an admin sees all of it, and they see their own', async () => {
  const plain = [
    'sessions',
    `usage?by=team&person=${MARKED}`,
    'machines',
    'inventory',
    'budgets',
    'silences',
    'views',
  ].map((route) => `/api/v1/${route}`);
  expect(markersIn(await sightings(admin, plain))).toEqual(MARKERS.toSorted());
  const others = ['zq-pair', 'zq-small'];
  const own = markersIn(await sightings(marked, plain));
  expect(own).toEqual(expect.arrayContaining(MARKERS.filter((marker) => !others.includes(marker))));
  expect(own).not.toContain('zq-pair');
  for (const who of [admin, marked]) {
    const pages = [`/team?person=${MARKED}`, '/sessions', '/sources', '/alerts', '/views', '/components/inventory'];
    const shown = ['zq-person', 'zq-solo', 'zq-laptop', 'zq-branch', 'zq-budget', 'zq-view', 'zq-own'];
    expect(markersIn(await sightings(who, pages))).toEqual(expect.arrayContaining(shown));
    expect((await get(who, `timeline?id=${busiest.session}`)).lanes).not.toEqual([]);
  }
});

test('totals stay whole, and say what is hidden', async () => {
  const { totals } = await get(admin, 'usage');
  for (const by of ['person', 'team', 'session', 'branch']) {
    const usage = await get(member, `usage?by=${by}`);
    expect(usage.totals).toEqual(totals);
    expect(sumOf(usage.rows, (row) => row.requests)).toBe(totals.requests);
    expect(usage.rows.filter((row) => row[by] === '(hidden)')).toHaveLength(1);
  }
  for (const route of [
    'sessions',
    'runs',
    'context',
    'loops',
    'teams',
    'agent-flags',
    'missed-requests',
    'compactions',
  ]) {
    const [{ rows: _, ...whole }, own] = [await get(admin, route), await get(admin, `${route}?person=web-1`)];
    expect(await get(member, route), route).toEqual({ ...whole, rows: own.rows, hidden: whole.total - own.total });
  }
  const work = await get(member, 'work-costs?per=branch');
  expect(sumOf([...work.rows, work.remainder], (row) => row.requests)).toBe(totals.requests);
  const [review, whole] = [await get(member, 'review'), await get(admin, 'review')];
  expect([review.totals, review.sessions.total]).toEqual([whole.totals, whole.sessions.total]);
  const csv = await team.call(LIMITED.viewer, 'GET', '/api/v1/sessions?format=csv');
  expect(Number(csv.headers.get('x-hidden-rows'))).toBe((await get(admin, 'sessions')).total);
  expect(await (await team.call(member, 'GET', '/')).text()).toContain('Others’ figures are hidden');
});

test('the audit log says which way the limit was set', async () => {
  const entry = { action: 'PUT privacy', detail: 'limitPersonFigures: true' };
  expect((await get(admin, 'audit')).rows).toContainEqual(expect.objectContaining(entry));
});

test('teams of one and of two are pooled', async () => {
  const teams = (await get(LIMITED.viewer, 'usage?by=team')).rows.map((row) => row.team);
  expect(teams.sort()).toEqual(['(hidden)', 'web']);
  expect((await team.call(LIMITED.viewer, 'GET', '/api/v1/usage?team=api')).status).toBe(403);
  expect(await get(LIMITED.viewer, 'usage?team=web')).toEqual(await get(admin, 'usage?team=web'));
  expect((await get(LIMITED.viewer, 'budgets')).rows.map(({ name }) => name)).toEqual(['Web']);
});

test('no figure answers to their name, session or branch', async () => {
  const status = async (search: string) => (await team.call(member, 'GET', `/api/v1/usage?${search}`)).status;
  expect([await status(`person=${MARKED}`), await status(`person=web-1&person=${MARKED}`)]).toEqual([403, 403]);
  for (const search of ['session=zq-session', 'branch=zq-branch']) {
    expect((await get(member, `usage?${search}`)).totals.requests).toBe(0);
  }
  expect((await get(member, `alerts?rule=${rule.id}`)).total).toBe(0);
});

test('their own skill is theirs and admins’ to see and decide on', async () => {
  const own = { kind: 'skill', name: 'zq-own' };
  const statuses = async (who: object) => [
    (await team.call(who, 'GET', `/api/v1/component?${new URLSearchParams(own)}`)).status,
    (await team.call(who, 'POST', '/api/v1/decisions', { ...own, action: 'keep' })).status,
  ];
  expect([await statuses(member), await statuses(marked), await statuses(admin)]).toEqual([
    [404, 400],
    [200, 200],
    [200, 200],
  ]);
  const work = await get(member, 'work-costs?per=skill');
  expect(sumOf([...work.rows, work.remainder], (row) => row.requests)).toBe(work.totals.requests);
});

test('a member cannot act on their alerts', async () => {
  const [{ id }] = (await get(admin, `alerts?person=${MARKED}`)).rows;
  const status = async (who: object, route: string, body: object) =>
    (await team.call(who, 'POST', `/api/v1/${route}`, body)).status;
  expect(await status(member, 'acknowledgements', { ids: [id] })).toBe(403);
  for (const matchers of [{ alert: id }, { person: MARKED }, { session: 'zq-session' }, { rule: rule.id }]) {
    expect(await status(member, 'silences', { matchers, minutes: 1 })).toBe(403);
  }
  expect(await status(marked, 'acknowledgements', { ids: [id] })).toBe(200);
});

test('channels are told nothing of theirs until the limit is lifted', async () => {
  const channel = await httpReceiver();
  await post(admin, 'channels', channel.channel);
  const told = async (id: string) => {
    const before = channel.posts.length;
    const bodies = () => channel.posts.slice(before).map(({ body }) => body);
    await send({ sessions: [session(id, { person: MARKED })], compactions: [compaction(Date.now(), { session: id })] });
    await post(admin, 'review/send');
    for (const words of ['"compaction"', 'Weekly cost review']) {
      await expect.poll(() => bodies().some((body) => body.includes(words)), { timeout: 60_000 }).toBe(true);
    }
    return [...MARKERS, id].filter((marker) => bodies().some((body) => body.includes(marker)));
  };
  expect(await told('zq-live')).toEqual([]);
  await team.api(admin, 'PUT', 'privacy', { limitPersonFigures: false });
  expect(await told('zq-later')).toEqual(expect.arrayContaining([MARKED, 'zq-solo', 'zq-later']));
  expect(markersIn(await sightings(member, ['/api/v1/sessions']))).toContain(MARKED);
});
