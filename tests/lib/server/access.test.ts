import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ROUTE_RULES, rightForPage } from '@/lib/core/access-rules';
import { packageFile } from '@/lib/core/package-files';
import { ROUTES } from '@/lib/server/routes';
import { PAGE_ROUTES } from '../../support/pages';
import { fixture } from '../../support/samples';
import { TeamServer } from '../../support/team';

const team = new TeamServer();
await team.run('import', fixture('basic'));
await team.serveTeam();
const admin = await team.firstAdmin();
const member = await team.addPerson(admin, 'backend-1');
const CALLERS = {
  anonymous: {},
  'ingest key': await team.addKey(member, 'ingest'),
  'read key': await team.addKey(admin, 'read'),
  viewer: await team.addPerson(admin, 'finance-1', 'viewer'),
  member,
  admin,
};

// Spelt out, and not taken from the product, so that a change to who holds a right shows here.
const HOLDERS = {
  open: Object.keys(CALLERS),
  receive: ['ingest key'],
  collect: ['ingest key'],
  read: ['read key', 'viewer', 'member', 'admin'],
  account: ['viewer', 'member', 'admin'],
  act: ['member', 'admin'],
  admin: ['admin'],
  operate: [],
};

async function letIn(method: string, path: string) {
  const admitted = [];
  for (const [name, headers] of Object.entries(CALLERS)) {
    // No route takes a list, so nothing is changed.
    const reply = await team.call(headers, method, path, method === 'GET' ? undefined : [0]);
    await reply.arrayBuffer();
    const sentToSignIn = reply.headers.get('location')?.startsWith('/sign-in');
    expect(reply.status, `${name}: ${method} ${path}`).toBeLessThan(500);
    if (sentToSignIn || reply.status === 401) expect(name).toBe('anonymous');
    else if (reply.status !== 403) admitted.push(name);
  }
  return admitted;
}

describe('routes', () => {
  test('each has a rule, and each rule a route', () => {
    expect([...ROUTES.keys()].sort()).toEqual([...ROUTE_RULES.keys()].sort());
  });

  test('only reads are open to readers, and only health and readiness to anybody', () => {
    const having = (right: string) => [...ROUTE_RULES].filter(([, own]) => own === right).map(([route]) => route);
    expect(having('read').filter((route) => !route.startsWith('GET '))).toEqual([]);
    expect(having('open').filter((route) => !/^GET (health|ready)$/.test(route))).toEqual([]);
  });

  test.each([...ROUTE_RULES])('%s needs %s', async (route, right) => {
    const [method, name] = route.split(' ');
    expect(await letIn(method, `/api/v1/${name}`)).toEqual(HOLDERS[right]);
  });

  test.each(['logs', 'traces', 'metrics'])('OTLP %s need an ingest key', async (signal) => {
    expect(await letIn('POST', `/v1/${signal}`)).toEqual(HOLDERS.receive);
  });

  test.each(['sign-up/email', 'update-user', 'sign-in/email', 'link-social', 'delete-user'])(
    'the library route %s is out of reach',
    async (name) => {
      const body = { email: 'new@example.test', password: 'a long password', name: 'new', role: 'admin' };
      expect((await team.call({}, 'POST', `/api/auth/${name}`, body)).status).toBe(401);
      expect((await team.call(member, 'POST', `/api/auth/${name}`, body)).status).toBe(404);
    },
  );
});

describe('pages', () => {
  const files = fs.readdirSync(packageFile('app'), { recursive: true, encoding: 'utf8' });
  const pages = PAGE_ROUTES.map((route) => route.replace('[id]', 'x'));

  test('there is no server action or route handler, so the API is the only way to change anything', async () => {
    const sources = files.filter((file) => /\.tsx?$/.test(file));
    expect(sources.filter((file) => /(^|\/)route\.tsx?$/.test(file))).toEqual([]);
    expect(
      sources.filter((file) => /['"]use server['"]/.test(fs.readFileSync(packageFile('app', file), 'utf8'))),
    ).toEqual([]);
    expect((await team.call({ ...admin, 'next-action': 'x' }, 'POST', '/', [])).status).toBe(405);
  });

  test.each(pages)('%s has a rule, and keeps to it', async (page) => {
    expect(rightForPage(page)).toBeDefined();
    expect(await letIn('GET', page)).toEqual(HOLDERS[rightForPage(page)]);
  });

  test.each(['/settings/%70eople', '/settings/people/', '/sign-in/../settings/people', '/settings//people'])(
    '%s is no way round',
    async (page) => {
      expect(await letIn('GET', page)).toEqual(['admin']);
    },
  );

  test('an id that spells a way to an open page opens nothing', async () => {
    expect(await letIn('GET', '/sessions/..%2fjoin')).toEqual(HOLDERS.read);
  });

  test.each(['//elsewhere.test', '/.//elsewhere.test', 'x://here/\\elsewhere.test'])(
    'signing in never leads on to %s',
    async (next) => {
      const reply = await team.call(member, 'GET', `/sign-in?${new URLSearchParams({ next })}`);
      const target = reply.headers.get('location') ?? (await reply.text()).match(/NEXT_REDIRECT;\w+;(.*?);/)[1];
      expect(new URL(target, team.url).origin).toBe(team.url);
    },
  );
});
