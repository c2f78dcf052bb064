import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { packageFile } from '@/lib/core/package-files';
import { createMeter } from '@/lib/otel/meter';
import { Installation } from '../../support/installation';
import { scratchFolder, writeFile } from '../../support/scratch';
import { everythingSent, mockCollector, otelVariables } from './collector';

const PRELUDE = `
import { createMeter } from 'harnessmeter/otel';
const usage = { input_tokens: 5, output_tokens: 7, cache_read_input_tokens: 100, cache_creation_input_tokens: 30,
  cache_creation: { ephemeral_1h_input_tokens: 20 }, note: 'MARKER' };
const reply = () => ({ id: 'msg_' + crypto.randomUUID(), model: 'claude-sonnet-4-6', usage, content: [{ text: 'MARKER' }] });
const fail = (status) => { throw Object.assign(new Error('MARKER'), { status }); };
`;
const LOOP = `
await meter.agent('planner', async () => {
  meter.record(reply());
  await meter.tool('lookup', () => 'MARKER');
  await meter.tool('lookup', fail).catch(() => {});
  await meter.request(() => fail(429)).catch(() => {});
  const check = (name) => meter.tool('delegate', () => meter.agent(name, () => meter.request(async () => reply())));
  await Promise.all([check('checker'), check('critic')]);
}, { session: 'talk' });
console.log('done');
`;

/** A project that has the package installed. */
function userProject() {
  const folder = scratchFolder();
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(packageFile(), path.join(folder, 'node_modules/harnessmeter'));
  fs.symlinkSync(packageFile('node_modules/@opentelemetry'), path.join(folder, 'node_modules/@opentelemetry'));
  return folder;
}

function runProgram(url, project, body, env = {}) {
  const source = `${PRELUDE} const meter = createMeter({ project: '${project}' }); ${body}`;
  const file = writeFile(path.join(userProject(), 'agent.mjs'), source);
  return new Installation({ HARNESSMETER_URL: url, ...env }, [process.execPath, file]).attempt();
}

const product = new Installation();
beforeAll(() => product.serve('--no-watch'));

test('a hand-written loop appears with its usage, agents, tools and errors', async () => {
  expect(await runProgram(product.url, 'shop', LOOP)).toMatchObject({ status: 0, stdout: 'done\n', stderr: '' });

  const { rows } = await product.get('usage?by=agent,session&project=shop');
  expect(rows.map(({ agent }) => agent).sort()).toEqual(['checker', 'critic', 'planner']);
  for (const row of rows) {
    expect(row).toMatchObject({
      session: 'talk',
      requests: 1,
      inputTokens: 5,
      cacheReadTokens: 100,
      cacheWrite1hTokens: 20,
    });
    expect(row.costUsd).toBeCloseTo((5 * 3 + 7 * 15 + 100 * 0.3 + 10 * 3.75 + 20 * 6) / 1e6, 9);
  }
  expect((await product.get('tools?agent=planner')).totals).toMatchObject({ calls: 4, outcomes: { ok: 3, failed: 1 } });
  expect((await product.get('session?id=talk')).tree).toMatchObject([
    { agent: 'planner', apiErrors: 1, children: [{ requests: 1 }, { requests: 1 }] },
  ]);
});

test.each([
  ['exits', 'process.exit(3)', 3, 'interrupted'],
  ['crashes', 'fail()', 1, 'failed'],
])('a program that %s in mid-run keeps its exit code, and loses nothing', async (name, ending, status, outcome) => {
  const body = `await meter.agent('a', () => { meter.record(reply()); return meter.tool('t', () => ${ending}); }, { session: '${name}' });`;
  expect((await runProgram(product.url, name, body)).status).toBe(status);
  expect((await product.get(`usage?by=agent&session=${name}`)).rows).toMatchObject([{ agent: 'a', requests: 1 }]);
  expect((await product.get(`tools?session=${name}`)).totals.outcomes[outcome]).toBe(1);
});

test('a call that is also posted as raw usage counts once, and a mistake is named', async () => {
  const response = {
    id: 'chatcmpl-B9MBs8CjcvOU2jLn4n570S5q',
    model: 'gpt-5.5',
    usage: { prompt_tokens: 9, completion_tokens: 2 },
  };
  const post = (body) =>
    fetch(`${product.url}/api/v1/requests`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  expect(await (await post(response)).json()).toEqual({ accepted: 1, rejected: 0 });
  await runProgram(product.url, 'twice', `await meter.agent('a', () => meter.record(${JSON.stringify(response)}));`);
  expect((await product.get('usage?by=agent&model=gpt-5.5')).rows).toMatchObject([{ agent: 'a', requests: 1 }]);
  const refusal = await post({ ...response, model: null });
  expect([refusal.status, await refusal.json()]).toEqual([400, { error: 'Rejected for a record without a model.' }]);
});

test.each(['', 'await meter.flush();'])('it sends no content, and ignores OTEL_* variables (%s)', async (ending) => {
  const [ours, theirs] = [await mockCollector(), await mockCollector()];
  const body = `${LOOP} ${ending} console.log(process.env.OTEL_TRACES_SAMPLER);`;
  const result = await runProgram(ours.url, 'shop', body, otelVariables(theirs.url));
  expect(result).toMatchObject({ stdout: 'done\nalways_off\n', stderr: '' });
  expect([ours.spans.length, theirs.requests.length]).toEqual([11, 0]);
  expect(everythingSent(ours)).toContain('cache_read_input_tokens');
  expect(everythingSent(ours)).not.toContain('MARKER');
});

test("a provider of the user's, registered before or after, keeps its own spans and gets none of ours", async () => {
  const ours = await mockCollector();
  const body = `
    const { NodeSDK, api, tracing } = await import('@opentelemetry/sdk-node');
    const kept = new tracing.InMemorySpanExporter();
    new NodeSDK({ spanProcessors: [new tracing.SimpleSpanProcessor(kept)], metricReaders: [], logRecordProcessors: [], autoDetectResources: false }).start();
    const tracer = api.trace.getTracer('app');
    await tracer.startActiveSpan('outer', async (outer) => {
      await meter.agent('early', () => tracer.startSpan('inner').end());
      createMeter().record(reply());
      outer.end();
    });
    const [inner, outer, ...rest] = kept.getFinishedSpans();
    console.log(inner.parentSpanContext.spanId === outer.spanContext().spanId, outer.name, rest.length);`;
  expect(await runProgram(ours.url, 'shop', body)).toMatchObject({ stdout: 'true outer 0\n', stderr: '' });
  expect(ours.spans.map(({ name }) => name)).toEqual(['invoke_agent early', 'chat']);
});

test.each(['down', 'hanging', 'refusing', 'no URL'])(
  'with a server that is %s, the program runs and hears one line',
  async (state) => {
    const server = await mockCollector();
    server.status = state === 'hanging' ? 0 : 401;
    if (state === 'down') server.close();
    const result = await runProgram(
      state === 'no URL' ? 'nonsense' : server.url,
      'shop',
      `${LOOP} await meter.flush();`,
    );
    expect(result).toMatchObject({
      status: 0,
      stdout: 'done\n',
      stderr: expect.stringMatching(/^harnessmeter: .*\n$/),
    });
  },
);

test('what could not be sent follows once the server is back', async () => {
  const server = await mockCollector();
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => {});
  const meter = createMeter({ url: server.url });
  server.status = 500;
  await meter.tool('first', () => {});
  await meter.flush();
  server.status = 200;
  await meter.tool('second', () => {});
  await vi.waitUntil(() => server.spans.length === 2, { timeout: 20_000 });
  expect(server.spans.map(({ name }) => name)).toEqual(['execute_tool second', 'execute_tool first']);
  warnings.mockRestore();
});

test('values and errors pass through untouched, whatever they are', async () => {
  const meter = createMeter({ url: (await mockCollector()).url });
  const circular = { usage: { big: 1n } };
  circular.usage.self = circular;
  for (const value of [circular, null, undefined, 'text']) {
    expect(meter.record(value)).toBe(value);
    await expect(meter.request(() => value)).resolves.toBe(value);
    await expect(meter.agent('a', () => Promise.reject(value))).rejects.toBe(value);
  }
  await meter.flush();
});

test('its types resolve, and keep the type of what passes through', () => {
  const folder = userProject();
  writeFile(
    path.join(folder, 'agent.mts'),
    `import { createMeter } from 'harnessmeter/otel';
    const reply = await createMeter().request(async () => ({ id: 'a', text: 'b' }));
    export const length: number = reply.text.length;
    // @ts-expect-error
    reply.missing;`,
  );
  const tsc = [
    packageFile('node_modules/typescript/bin/tsc'),
    'agent.mts',
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
  ];
  expect(spawnSync(process.execPath, tsc, { cwd: folder, env: {}, encoding: 'utf8' })).toMatchObject({
    stdout: '',
    status: 0,
  });
});
