import path from 'node:path';
import { expect, test } from 'vitest';
import { startOwnTelemetry } from '@/lib/telemetry';
import { Installation } from '../../support/installation';
import { scratchFolder, writeFile } from '../../support/scratch';
import { everythingSent, mockCollector, otelVariables } from '../otel/collector';

const NAMES = { session: 'MARKER', agent: 'MARKER', project: 'MARKER', model: 'MARKER', id: 'MARKER' };

/** Ingests, queries and renders a page, then stops the server. */
async function useProduct(env) {
  // Says at exit whether the SDK was ever loaded.
  const probe = writeFile(
    path.join(scratchFolder(), 'probe.cjs'),
    `process.on('exit', () => Object.keys(require.cache).some((file) => /opentelemetry.sdk-/.test(file)) && console.log('SDK'));`,
  );
  const product = new Installation({ NODE_OPTIONS: `--require ${probe}`, ...env });
  const server = await product.serve('--no-watch');
  const body = JSON.stringify({ ...NAMES, usage: { input_tokens: 5, output_tokens: 1 } });
  await product.fetch('/api/v1/requests', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  expect((await product.get('usage?by=agent&project=MARKER')).totals.requests).toBe(1);
  await product.get('health');
  const page = await product.fetch('/sessions/MARKER');
  expect([page.status, await page.text()]).toEqual([200, expect.stringContaining('MARKER')]);
  const { status, stdout } = await server.stop();
  expect(status).toBe(0);
  return { loadedSdk: stdout.includes('SDK') };
}

test('it is off and unloaded unless asked for, whatever the OTEL_* variables say', async () => {
  const theirs = await mockCollector();
  const { OTEL_SDK_DISABLED, OTEL_TRACES_SAMPLER, ...eager } = otelVariables(theirs.url);
  expect(await useProduct({ ...eager, OTEL_TRACES_EXPORTER: 'otlp' })).toEqual({ loadedSdk: false });
  expect(theirs.requests).toEqual([]);
});

test("it reports ingest and queries to its own endpoint, without names or Next's spans", async () => {
  const [ours, theirs] = [await mockCollector(), await mockCollector()];
  const own = { HARNESSMETER_OTEL_ENDPOINT: ours.url, HARNESSMETER_OTEL_HEADERS: 'authorization=Bearer%20key' };
  expect(await useProduct({ ...otelVariables(theirs.url), ...own })).toEqual({ loadedSdk: true });

  const named = (name) => ours.spans.find((span) => span.name === name);
  expect(named('ingest').attributes).toMatchObject({ 'harnessmeter.facts.requests': 1, 'harnessmeter.records': 1 });
  expect(named('query usage').attributes).toEqual({ 'harnessmeter.rows': 1 });
  expect(named('query session').resource['service.name']).toBe('harnessmeter');
  expect(ours.spans.filter(({ name }) => !/^(ingest|query (?!ping)\w+|job \w+)$/.test(name))).toEqual([]);
  expect(ours.requests[0]).toMatchObject({ path: '/v1/traces', headers: { authorization: 'Bearer key' } });
  expect(everythingSent(ours)).not.toContain('MARKER');
  expect(theirs.requests).toEqual([]);
});

test("a failed job's span has the error's code, and not its message", async () => {
  const collector = await mockCollector();
  const telemetry = await startOwnTelemetry(
    { HARNESSMETER_OTEL_ENDPOINT: `${collector.url}/v1/traces` },
    'http://127.0.0.1:0',
  );
  const fault = Object.assign(new Error('MARKER'), { code: '57P01' });
  await expect(telemetry.observe({ settle: () => Promise.reject(fault) }).settle()).rejects.toBe(fault);
  await telemetry.stop();
  expect(collector.spans).toMatchObject([{ name: 'job settle', failed: true, attributes: { 'error.type': '57P01' } }]);
  expect(collector.requests[0].path).toBe('/v1/traces');
  expect(everythingSent(collector)).not.toContain('MARKER');
});

test('a collector that is down costs one line, and no answer', async () => {
  const collector = await mockCollector();
  collector.close();
  const lines = [];
  const env = { HARNESSMETER_OTEL_ENDPOINT: collector.url };
  const telemetry = await startOwnTelemetry(env, 'http://127.0.0.1:0', (line) => lines.push(line));
  for (const answer of [1, 2]) {
    expect(await telemetry.observe({ status: async () => answer }).status()).toBe(answer);
    await telemetry.stop();
  }
  expect(lines).toEqual([expect.stringContaining(collector.url)]);
});

test.each(['127.0.0.1', 'LOCALHOST', '127.1', '0.0.0.0', '[::1]', '[::ffff:127.0.0.1]'])(
  'its own port at %s is refused',
  async (host) => {
    const { url } = await mockCollector();
    const env = { HARNESSMETER_OTEL_ENDPOINT: `http://${host}:${new URL(url).port}/v1/traces` };
    await expect(startOwnTelemetry(env, url)).rejects.toThrow('own port');
  },
);

test.each([
  ['http://localhost:PORT', 'own port'],
  ['localhost:PORT', 'not an HTTP URL'],
])('serve refuses %s in one line', async (endpoint, reason) => {
  const free = await mockCollector();
  free.close();
  const { port } = new URL(free.url);
  const product = new Installation({ HARNESSMETER_OTEL_ENDPOINT: endpoint.replace('PORT', port) });
  const { status, stderr } = await product.attempt('serve', '--no-watch', '--port', port);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(reason)]]);
});
