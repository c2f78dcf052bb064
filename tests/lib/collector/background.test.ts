import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { readJson } from '@/lib/collector/stored';
import { pulseIn } from '@/lib/installation/collector-places';
import { runInShell, SILENT } from '../../support/hooks';
import { enrol, Laptop } from '../../support/laptop';

const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 60_000, interval: 100 });

const laptop = new Laptop();
const [shop, diary] = [laptop.repository('shop'), laptop.repository('diary')];
const original = laptop.write('.claude/settings.json', '{ "model": "opus" }\n');
await laptop.serve('--no-watch');
const { tap } = await enrol(laptop, '--project', shop);
const { env, hooks } = laptop.settings;
const endpoint = `${env.OTEL_EXPORTER_OTLP_ENDPOINT}/v1/logs`;

const start = (session_id: string, cwd: string) =>
  runInShell(
    hooks.SessionStart[0].hooks[0].command,
    { hook_event_name: 'SessionStart', source: 'startup', session_id, cwd },
    laptop.env,
  );
const collectorId = () => readJson(path.join(laptop.state, 'holder.json'))?.pid;
const isListening = () => fetch(endpoint).then(Boolean, () => false);

/** One export of side requests, which no transcript holds. */
function sendTelemetry(sessions: string[], headers = {}) {
  const pairs = (values: object) =>
    Object.entries(values).map(([key, value]) => ({ key, value: { stringValue: `${value}` } }));
  const logRecords = sessions.map((session) => ({
    timeUnixNano: `${Date.now()}000000`,
    body: { stringValue: 'claude_code.api_request' },
    attributes: pairs({
      ...{ 'event.name': 'api_request', 'session.id': session, request_id: `req_${session}`, prompt: 'PROMPT-TEXT' },
      ...{ model: 'claude-haiku-4-5', input_tokens: 5, output_tokens: 7, query_source: 'generate_session_title' },
    }),
  }));
  const resource = { attributes: pairs({ 'service.name': 'claude-code' }) };
  const body = JSON.stringify({
    resourceLogs: [{ resource, scopeLogs: [{ scope: { name: 'com.anthropic.claude_code.events' }, logRecords }] }],
  });
  return fetch(endpoint, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } });
}

test('a hook starts one collector, which outlives it', async () => {
  expect(laptop.isCollecting).toBe(false);
  expect(start('shop', shop)).toEqual(SILENT);
  await until(() => tap.facts('sessions').length > 0);
  const first = collectorId();
  await laptop.run('collect', '--background');
  expect(collectorId()).toBe(first);
});

test('telemetry is stripped here, and waits for its project to be known and approved', async () => {
  start('diary', diary);
  expect((await sendTelemetry(['shop', 'diary', 'late'])).status).toBe(200);
  expect((await sendTelemetry(['shop'], { origin: 'http://127.0.0.1:1' })).status).toBe(403);
  await laptop.run('collect', '--once');
  expect(tap.requests()).toEqual(['req_shop']);
  start('late', shop);
  await until(() => tap.requests().length > 1);
  expect(tap.requests()).toEqual(['req_late', 'req_shop']);
  expect(tap.everything()).not.toMatch(/diary|PROMPT-TEXT/);
});

test('a local server beside it still gets the hooks and the telemetry of every project', async () => {
  const byProject = async () =>
    (await laptop.get('usage?by=project')).rows.map((row) => [row.project, row.requests]).sort();
  await expect.poll(byProject, { timeout: 60_000 }).toEqual([
    ['diary', 1],
    ['shop', 2],
  ]);
});

test('doctor reports a revoked key, and what arrives meanwhile survives a kill', async () => {
  tap.fault = () => [401];
  start('later', shop);
  await sendTelemetry(['later']);
  const { status, stdout } = await laptop.attempt('doctor');
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/fault .*refused the key[\s\S]*It is running[\s\S]*goes to the collector/),
  ]);

  process.kill(collectorId(), 'SIGKILL');
  await until(async () => !(await isListening()));
  tap.fault = () => undefined;
  fs.utimesSync(pulseIn(laptop.state), 0, 0);
  start('later', shop);
  await until(() => tap.requests().includes('req_later'));
});

test('disconnect stops it, and leaves neither key nor settings', async () => {
  await laptop.run('disconnect');
  expect([await isListening(), fs.existsSync(laptop.state)]).toEqual([false, false]);
  expect(fs.readFileSync(original, 'utf8')).toBe('{ "model": "opus" }\n');
});
