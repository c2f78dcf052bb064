import { describe, expect, test, vi } from 'vitest';
import { freePort } from '../../support/ports';
import { fixture } from '../../support/samples';
import { PASSWORD, TeamServer } from '../../support/team';

const team = new TeamServer({ HARNESSMETER_LOG_FORMAT: 'json' });
const server = await team.serveTeam(undefined, '--drain', '600');
const admin = await team.firstAdmin();
const reader = await team.addKey(admin, 'read');

const logOf = ({ output }) =>
  output.stderr
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const scrape = async () => (await team.call(reader, 'GET', '/api/v1/metrics')).text();

test('metrics count from the first scrape, under labels that no caller chooses', async () => {
  expect(await scrape()).not.toContain('route=');
  await team.run('import', fixture('basic'));
  for (const path of ['/api/v1/usage?project=made-up', '/api/v1/made-up', '/v1/made-up', '/api/auth/made-up']) {
    await (await team.call(reader, 'GET', path)).arrayBuffer();
  }
  await vi.waitUntil(async () => (await scrape()).includes('task="delivery",outcome="ok"'), { timeout: 60_000 });

  const reply = await team.call(reader, 'GET', '/api/v1/metrics');
  expect(reply.headers.get('content-type')).toBe('text/plain; version=0.0.4; charset=utf-8');
  const text = await reply.text();
  expect(text).not.toContain('made-up');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'harnessmeter_http_request_duration_seconds_count{route="GET usage",status="200"} 1',
      'harnessmeter_http_request_duration_seconds_count{route="unknown",status="404"} 1',
      'harnessmeter_facts_total{kind="requests"} 19',
      'harnessmeter_stale_marks 0',
      expect.stringMatching(/^process_resident_memory_bytes \d+$/),
    ]),
  );
});

test("a page's scripts carry a nonce of its own, and nothing else may run any", async () => {
  const nonces = [];
  for (const path of ['/', '/', '/made-up']) {
    const reply = await team.call({ ...admin, 'content-security-policy': "script-src 'nonce-chosen'" }, 'GET', path);
    const [, nonce] = reply.headers.get('content-security-policy').match(/script-src 'self' 'nonce-([^']{20,})';/);
    const scripts = (await reply.text()).match(/<script[^>]*>/g);
    expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    nonces.push(nonce);
  }
  expect(new Set(nonces).size).toBe(3);

  const { headers } = await team.call(reader, 'GET', '/api/v1/review?format=html');
  expect(headers.get('content-security-policy')).toContain("script-src 'none'");
  expect(headers.has('strict-transport-security')).toBe(false);
});

test("the log is all JSON, and its only secret is the first admin's link", async () => {
  const { path } = await team.api(admin, 'POST', 'invitations', { email: 'new@example.test', role: 'member' });
  await (await team.call({}, 'GET', path)).arrayBuffer();
  await vi.waitUntil(() => server.output.stderr.includes('"path":"/join"'), { timeout: 60_000 });

  const log = logOf(server);
  expect(log[0]).toMatchObject({ level: 'warn', msg: expect.stringContaining(team.link) });
  expect(log).toContainEqual(expect.objectContaining({ level: 'info', route: 'GET usage', status: 200 }));
  expect(log.filter(({ route }) => route === 'GET metrics')).toEqual([]);
  const secrets = ['?', PASSWORD, team.token, admin.cookie.split('=')[1], reader.authorization.slice(7)];
  for (const secret of secrets) expect(JSON.stringify(log.slice(1))).not.toContain(secret);
});

test('told to stop, a server says that it is not ready while it still answers', async () => {
  expect(await team.api({}, 'GET', 'ready')).toEqual({ status: 'ready' });
  server.child.kill('SIGTERM');
  await vi.waitUntil(() => server.output.stderr.includes('Stopping in'), { timeout: 60_000 });
  const reply = await team.call({}, 'GET', '/api/v1/ready');
  expect([reply.status, await reply.json()]).toEqual([503, { error: 'The server is stopping.' }]);
  expect(await team.api({}, 'GET', 'health')).toEqual({ status: 'ok' });
  expect((await team.api(reader, 'GET', 'usage')).totals.requests).toBe(19);
  expect((await server.stop()).signal).toBe('SIGTERM');
});

describe('started again', () => {
  test('behind HTTPS, it tells browsers to keep to it', async () => {
    const again = await team.serveTeam(await freePort(), '--public-url', 'https://meter.example.test', '--drain', '1');
    const { headers } = await team.call({}, 'GET', '/api/v1/ready');
    expect(headers.get('strict-transport-security')).toBe('max-age=31536000');
    expect((await again.stop()).status).toBe(0);
  });

  test('in local mode, its JSON log leaves out the token', async () => {
    const local = team.start('serve', '--no-watch', '--port', '0');
    await vi.waitUntil(() => local.output.stderr.includes('Harnessmeter is at'), { timeout: 100_000 });
    expect((await local.stop()).stderr).not.toContain(team.token);
  });

  test('a failure to start is logged as an error', async () => {
    const output = await team.attempt('serve', '--port', '0', '--database-url', 'nonsense');
    expect(logOf({ output })).toMatchObject([{ level: 'error', msg: expect.stringContaining('database URL') }]);
  });
});
