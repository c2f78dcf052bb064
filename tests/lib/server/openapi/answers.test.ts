import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { DIMENSIONS } from '@/lib/core/dimensions';
import { Installation } from '../../../support/installation';
import { callAsDocumented, OPERATIONS, openApi, resolved } from '../../../support/openapi';
import { onCleanUp } from '../../../support/scratch';
import { PASSWORD, TeamServer } from '../../../support/team';

const [demo, team] = [new Installation(), new TeamServer()];
beforeAll(() => Promise.all([demo.listen('demo'), team.serveTeam()]), 300_000);

const answered = new Set<string>();
const withRows = new Set<string>();
const caller = (server) => async (method: string, target: string, body?: unknown, headers?: object) => {
  const { status, answer, operationId } = await callAsDocumented(server, method, target, body, headers);
  expect(status, `${method} ${target}: ${answer.error}`).toBeLessThan(300);
  answered.add(operationId);
  if (answer.rows?.length !== 0 && answer !== '\uFEFF') withRows.add(operationId);
  return answer;
};
const call = caller(demo);

test('the server gives the document that the package ships', async () => {
  expect(await call('GET', 'openapi.json')).toEqual(openApi);
});

test('changes are taken and answered as documented', async () => {
  const receiver = createServer((_, response) => response.writeHead(400).end()).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  onCleanUp(() => receiver.close());
  const target = { type: 'slack', url: `http://127.0.0.1:${receiver.address().port}/` };
  const channel = await call('POST', 'channels', { name: 'Chat', target });
  await call('PATCH', `channels?id=${channel.id}`, { wants: { alerts: 'none' } });
  const delivery = await call('POST', `channels/test?id=${channel.id}`);
  await call('POST', `deliveries/retry?id=${delivery.id}`);
  await call('POST', 'review/send');
  for (const route of ['channels', 'deliveries']) await call('GET', route);
  await call('DELETE', `channels?id=${channel.id}`);

  const rule = await call('POST', 'alert-rules', { kind: 'budget', settings: { usd: 5 }, scope: { team: ['web'] } });
  await call('PATCH', `alert-rules?id=${rule.id}`, { ...rule, name: 'Web' });
  await call('DELETE', `alert-rules?id=${rule.id}`);
  const silence = await call('POST', 'silences', { matchers: { kind: 'budget' }, minutes: 5 });
  await call('DELETE', `silences?id=${silence.id}`);
  await call('POST', 'acknowledgements', { ids: [(await call('GET', 'alerts')).rows[0].id] });
  const { kind, name } = (await call('GET', 'verdicts')).rows[0];
  await call('POST', 'decisions', { kind, name, action: 'snooze', days: 3 });

  const view = await call('POST', 'views', { name: 'Week', address: '/sessions?period=7d' });
  await call('PATCH', `views?id=${view.id}`, { shared: true });
  await call('GET', 'views');
  await call('DELETE', `views?id=${view.id}`);
  await call('PUT', 'team', { timeZone: 'Asia/Kolkata' });
  await call('PATCH', 'review/schedule', { weekday: 2 });

  await call('POST', 'requests', [{ id: 'a', model: 'unpriced', usage: { input_tokens: 1, output_tokens: 2 } }, {}]);
  for (const client of ['claude-code', 'codex', 'gemini']) await call('POST', `hooks/${client}`, { session_id: 's' });
  for (const signal of ['logs', 'traces', 'metrics']) await call('POST', `/v1/${signal}`, {});
});

test("a team's accounts and data are looked after as documented", async () => {
  const call = caller(team);
  const [email, person] = ['lead-1@example.test', 'lead-1'];
  const invitation = new URL(team.link).searchParams.get('invitation');
  await call('POST', '/api/auth/join', { invitation, password: PASSWORD, email, person });
  await call('POST', '/api/auth/sign-in', { email, password: PASSWORD });
  await call('POST', 'recoveries', { email });
  await call('POST', 'invitations', { email: 'member-1@example.test' });
  await call('DELETE', `invitations?id=${(await call('GET', 'invitations')).rows[0].id}`);
  await team.addPerson({ authorization: `Bearer ${team.token}` }, 'member-2');
  await call('PATCH', 'people', { person: 'member-2', team: 'web' });

  const { id, key } = await call('POST', 'keys', { name: 'Laptop', scope: 'ingest', email: 'member-2@example.test' });
  const record = { id: 'a', model: 'claude-sonnet-4-6', usage: { input_tokens: 1, output_tokens: 2 } };
  const other = await call('POST', 'keys', { name: 'Laptop', scope: 'ingest', email });
  for (const each of [key, other.key])
    await call('POST', 'requests', { ...record, session: 's' }, { authorization: `Bearer ${each}` });
  for (const route of ['keys', 'machines', 'conflicts', 'quiet']) await call('GET', route);
  await call('POST', 'settlements', { holder: 'member-2', person, action: 'keep' });
  await call('DELETE', `keys?id=${id}`);

  await call('PUT', 'privacy', { limitPersonFigures: true });
  const reader = await call('POST', 'keys', { name: 'Reports', scope: 'read', shared: true });
  const limited = await call('GET', 'sessions', undefined, { authorization: `Bearer ${reader.key}` });
  expect(limited.hidden).toBe(1);

  await call('PUT', 'prices', { rates: [], discounts: [{ model: 'claude-*', percent: 15, from: '2026-11-01' }] });
  const text = 'usage_date_utc,model,cost_usd\n2026-11-03,claude-sonnet-4-6,1.25\n';
  await call('POST', 'bill-exports', { text, account: 'lab' });
  await call('DELETE', 'bill-sources?provider=anthropic&account=lab');
  await call('PUT', 'retention', { days: 400 });
  await call('POST', 'backups');
  await call('DELETE', 'accounts?email=member-2@example.test');
  await call('POST', 'erasures', { person: 'member-2' });
  await call('POST', 'readmissions', { person: 'member-2' });
  for (const route of ['backups', 'erasures', 'audit']) await call('GET', route);
});

test('every read of a generated history fits, in each of its formats', async () => {
  const { session } = (await call('GET', 'sessions?work=delegated&compacted=1&limit=1')).rows[0];
  const { thread } = (await call('GET', `runs?session=${session}`)).rows[0];
  const components = (await call('GET', 'components')).rows.filter(({ builtIn }) => !builtIn);
  const variants = {
    session: [`id=${session}`],
    timeline: [`id=${session}`],
    occupancy: [new URLSearchParams({ thread })],
    component: components.map(({ kind, name }) => new URLSearchParams({ kind, name })),
    bill: ['', 'by=provider'],
    'work-costs': ['', 'per=branch', 'per=pull-request'],
    'retention/preview': ['days=30'],
    'erasures/preview': ['person=backend-1'],
  };
  for (const { path, parameters } of OPERATIONS.filter(({ method }) => method === 'GET')) {
    const taken = Object.fromEntries(parameters.map(resolved).map(({ name, schema }) => [name, schema]));
    const usual = [
      '',
      ...(taken.by ? [`by=${DIMENSIONS}`] : []),
      ...(taken.from ? ['from=2020-01-01&to=2020-01-02'] : []),
    ];
    const searches = variants[path.slice('/api/v1/'.length)] ?? usual;
    for (const search of searches) await call('GET', `${path}?${search}`);
    for (const format of taken.format?.enum.slice(1) ?? [])
      await call('GET', `${path}?${searches[0]}&format=${format}`);
  }

  const empty = [...answered].filter((id) => id.startsWith('get') && !withRows.has(id));
  expect(empty, 'reads whose rows were never seen').toEqual([]);
});

test.each([
  [400, 'GET', 'usage?by=colour', '"colour" is not a dimension'],
  [400, 'GET', 'usage?limit=1.5', 'limit is not valid: it must be a whole number.'],
  [400, 'GET', 'alerts?kind=budget&kind=nope', '"nope" is not a valid kind. Choose from '],
  [400, 'GET', 'bill?person=lead-1', 'cannot be filtered by person'],
  [400, 'GET', 'status?format=csv', 'no rows to give as CSV'],
  [400, 'DELETE', 'silences?id=', 'Say which id, with ?id=….'],
  [404, 'GET', 'session?id=nope', 'No session has that id'],
  [404, 'GET', 'component?kind=skill&name=nope', 'No skill called "nope"'],
  [401, 'GET', 'usage', 'harnessmeter open', { authorization: '' }],
])('%i is documented for %s %s', async (status, method, target, cause, headers) => {
  const refusal = await callAsDocumented(demo, method, target, undefined, headers);
  expect(refusal).toMatchObject({ status, answer: { error: expect.stringContaining(cause) } });
});
