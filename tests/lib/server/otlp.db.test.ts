import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { logs, metrics, tracing } from '@opentelemetry/sdk-node';
import { describe, expect, test } from 'vitest';
import { Installation } from '../../support/installation';
import { AT, CLAUDE_SCOPE, claudeEvent, logsRequest } from '../../support/otlp';
import { scratchDatabaseUrl } from '../../support/postgres';

const user = new Installation({ HARNESSMETER_DATABASE_URL: await scratchDatabaseUrl() });
const server = await user.serve('--no-watch', '--grpc-port', '0');
const grpcUrl = `http://${server.output.stderr.match(/gRPC at (\S+)/)[1]}`;

const JSON_TYPE = { 'content-type': 'application/json' };
const post = (route, body, headers = JSON_TYPE) =>
  fetch(user.url + route, { method: 'POST', body, headers, duplex: 'half' });
const totalsOf = async (session) => (await user.get(`usage?session=${session}`)).totals;
const recordsOf = async (channel) =>
  (await user.get('coverage')).rows.flatMap((row) => row.channels).find((heard) => heard.channel === channel)
    ?.records ?? 0;

describe.each([
  ['http', 'none'],
  ['http', 'gzip'],
  ['proto', 'none'],
  ['proto', 'gzip'],
  ['grpc', 'none'],
  ['grpc', 'gzip'],
])('the official %s exporters, with compression %s,', (protocol, compression) => {
  const options = (signal) => ({ url: protocol === 'grpc' ? grpcUrl : `${user.url}/v1/${signal}`, compression });
  const event = (signal) => {
    const session = `${protocol}-${compression}-${signal}`;
    return claudeEvent({ 'session.id': session, request_id: session, cache_read_tokens: 3_000_000, cost_usd: 0.6 });
  };
  const expectCounted = async (signal) =>
    expect((await user.get(`usage?by=hour&session=${event(signal)['session.id']}`)).rows).toMatchObject([
      { hour: '2026-12-15T12:00', requests: 1, cacheReadTokens: 3_000_000, costUsd: 0.60044 },
    ]);

  test('deliver logs', async () => {
    const { OTLPLogExporter } = await import(`@opentelemetry/exporter-logs-otlp-${protocol}`);
    const exporter = new OTLPLogExporter(options('logs'));
    const provider = new logs.LoggerProvider({ processors: [new logs.BatchLogRecordProcessor({ exporter })] });
    provider.getLogger(CLAUDE_SCOPE).emit({ timestamp: new Date(AT), attributes: event('logs') });
    await provider.shutdown();
    await expectCounted('logs');
  });

  test('deliver traces', async () => {
    const { OTLPTraceExporter } = await import(`@opentelemetry/exporter-trace-otlp-${protocol}`);
    const spanProcessors = [new tracing.BatchSpanProcessor(new OTLPTraceExporter(options('traces')))];
    const provider = new tracing.BasicTracerProvider({ spanProcessors });
    const started = { startTime: new Date(AT), attributes: event('traces') };
    provider
      .getTracer('com.anthropic.claude_code.tracing')
      .startSpan('claude_code.llm_request', started)
      .end(new Date(AT));
    await provider.shutdown();
    await expectCounted('traces');
  });

  test('deliver metrics, which are never spend', async () => {
    const [heard, { totals }] = [await recordsOf('metrics'), await user.get('usage')];
    const { OTLPMetricExporter } = await import(`@opentelemetry/exporter-metrics-otlp-${protocol}`);
    const exporter = new OTLPMetricExporter(options('metrics'));
    const provider = new metrics.MeterProvider({ readers: [new metrics.PeriodicExportingMetricReader({ exporter })] });
    provider.getMeter('com.anthropic.claude_code').createCounter('claude_code.cost.usage').add(5, event('metrics'));
    await provider.shutdown();
    expect(await recordsOf('metrics')).toBe(heard + 1);
    expect((await user.get('usage')).totals).toEqual(totals);
  });
});

test('success, also for an empty request, leaves partialSuccess unset and answers in kind', async () => {
  const json = await post('/v1/traces', '{"futureField":1}');
  expect([json.status, await json.text()]).toEqual([200, '{}']);
  const binary = await post('/v1/logs', '', { 'content-type': 'application/x-protobuf' });
  expect([binary.status, binary.headers.get('content-type'), await binary.text()]).toEqual([
    200,
    'application/x-protobuf',
    '',
  ]);
});

test('each bad record is rejected alone, in a partial success', async () => {
  const event = (request_id, more) => claudeEvent({ 'session.id': 'partial', request_id, ...more });
  const bad = [
    { input_tokens: -1 },
    { output_tokens: 1e12 },
    { input_tokens: 'many' },
    { cache_read_tokens: 0.5 },
    { at: 5 },
  ];
  const reply = await post(
    '/v1/logs',
    logsRequest([event('p1', { input_tokens: '10' }), ...bad.map((more, n) => event(`b${n}`, more))]),
  );
  expect(await reply.json()).toEqual({
    partialSuccess: { rejectedLogRecords: '5', errorMessage: expect.stringContaining('negative') },
  });
  expect(await totalsOf('partial')).toMatchObject({ requests: 1, inputTokens: 10 });
  expect((await user.get('coverage')).refused).toContainEqual(
    expect.objectContaining({ reason: 'a missing or impossible time', records: 1 }),
  );
});

test('telemetry that is not about agents is counted and dropped', async () => {
  expect(await (await post('/v1/logs', logsRequest([{ route: '/cart' }, { route: '/' }], 'express'))).json()).toEqual(
    {},
  );
  expect((await user.get('coverage')).refused).toContainEqual(
    expect.objectContaining({ reason: 'not about agents', records: 2 }),
  );
});

test.each([
  ['broken JSON', '/v1/logs', '{"resourceLogs":[SECRET', JSON_TYPE, 400],
  ['JSON of another shape', '/v1/logs', '{"resourceLogs":7}', JSON_TYPE, 400],
  ['broken protobuf', '/v1/traces', Buffer.from([0x0a, 0x7f, 0x01]), { 'content-type': 'application/x-protobuf' }, 400],
  ['broken gzip', '/v1/logs', 'SECRET', { ...JSON_TYPE, 'content-encoding': 'gzip' }, 400],
  ['millions of empty JSON records', '/v1/logs', `{"resourceLogs":[${'{},'.repeat(3e6)}{}]}`, JSON_TYPE, 413],
  [
    'millions of empty protobuf records',
    '/v1/logs',
    Buffer.alloc(1e7, '0a00', 'hex'),
    { 'content-type': 'application/x-protobuf' },
    413,
  ],
  ['millions of empty usage records', '/api/v1/requests', `[${'{},'.repeat(3e6)}{}]`, JSON_TYPE, 413],
  ['another type', '/v1/logs', '{}', { 'content-type': 'text/plain' }, 415],
  ['another signal', '/v1/profiles', '{}', JSON_TYPE, 404],
  ['a foreign page', '/v1/logs', '{}', { ...JSON_TYPE, origin: 'https://example.com' }, 403],
  ['a hook that is no object', '/api/v1/hooks/claude-code', '[]', JSON_TYPE, 400],
  [
    'a small body that unzips past the limit',
    '/v1/logs',
    gzipSync(Buffer.alloc(65 * 2 ** 20)),
    { ...JSON_TYPE, 'content-encoding': 'gzip' },
    413,
  ],
])('%s is refused with a status that quotes nothing', async (_case, route, body, headers, status) => {
  const reply = await post(route, body, headers);
  expect(reply.status).toBe(status);
  expect(await reply.text()).toMatch(/^(?!.*SECRET).{20,}/s);
});

test('a chunked body is taken, and one past the limit is refused before it ends', async () => {
  const body = logsRequest([claudeEvent({ 'session.id': 'chunked', request_id: 'c1' })]);
  await post('/v1/logs', Readable.from([body.subarray(0, 9), body.subarray(9)]));
  expect((await totalsOf('chunked')).requests).toBe(1);

  const upload = request(`${user.url}/v1/logs`, { method: 'POST', headers: JSON_TYPE });
  upload.write(Buffer.alloc(65 * 2 ** 20));
  const [response] = await once(upload, 'response');
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

test('a hook answers 204, and what was acknowledged survives kill -9', async () => {
  const hook = { hook_event_name: 'PostCompact', session_id: 'killed', trigger: 'auto' };
  const bodies = Array.from({ length: 40 }, (_, n) =>
    logsRequest([claudeEvent({ 'session.id': 'killed', request_id: `k${n % 30}` })]),
  );
  const replies = await Promise.all([
    post('/api/v1/hooks/claude-code', JSON.stringify(hook)),
    ...bodies.map((body) => post('/v1/logs', body)),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([204, ...bodies.map(() => 200)]);

  await server.stop('SIGKILL');
  await user.serve('--no-watch');
  expect((await totalsOf('killed')).requests).toBe(30);
  expect((await user.get('compactions?session=killed')).total).toBe(1);
});
