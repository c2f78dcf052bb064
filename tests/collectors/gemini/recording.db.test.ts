import { beforeAll, expect, test } from 'vitest';
import { sumOf } from '@/lib/core/collections';
import { recordsIn } from '../../support/json-lines';
import { deliverHooks, deliverOtlp, newDelivery } from '../../support/live';
import { query, testService } from '../../support/service';
import { recorded } from './support';

const answered = recordsIn(recorded('ledger.jsonl')).filter(({ usage }) => usage);
const logged = answered.filter(({ note }) => !note?.includes('abandons'));
const filed = logged.filter(({ purpose, note }) => ['turn', 'subagent'].includes(purpose) && !note);
const calls = answered.flatMap((request) => request.tool_calls);

const OUTCOMES = { ok: 'ok', 'unknown tool': 'unknownTool', 'bad arguments': 'invalidInput' };
const countOf = (items: string[]) =>
  Object.fromEntries(items.map((item) => [item, items.filter((other) => other === item).length]));

function totalsOf(requests) {
  const sum = (...fields) => sumOf(requests, ({ usage }) => sumOf(fields, (field) => usage[field] ?? 0));
  return {
    requests: requests.length,
    inputTokens: sum('promptTokenCount', 'toolUsePromptTokenCount') - sum('cachedContentTokenCount'),
    cacheReadTokens: sum('cachedContentTokenCount'),
    outputTokens: sum('candidatesTokenCount', 'thoughtsTokenCount'),
  };
}

let subject: Awaited<ReturnType<typeof testService>>;
beforeAll(async () => {
  subject = await testService();
});

async function deliver(channels: string[]) {
  const { service, load, empty } = subject;
  await empty();
  for (const channel of channels) {
    if (channel === 'files') await load(recorded('home'));
    if (channel === 'otlp') await service.ingest(deliverOtlp(newDelivery(), recorded('otlp')).toBatch());
    if (channel === 'hooks') {
      await service.ingest(deliverHooks(newDelivery(), 'gemini', recordsIn(recorded('hooks.jsonl'))).toBatch());
    }
  }
}

test.each([
  'files',
  'otlp',
  'hooks',
  'files otlp',
  'otlp files otlp',
  'files hooks',
  'hooks files',
  'otlp hooks',
  'hooks otlp',
  'files otlp hooks',
  'hooks otlp files',
])('%s: each request, call and compression that they can see counts once', async (order) => {
  const channels = order.split(' ');
  const [files, otlp] = [channels.includes('files'), channels.includes('otlp')];
  await deliver(channels);
  expect(await subject.totals()).toMatchObject(totalsOf(otlp ? logged : files ? filed : []));
  expect((await subject.service.compactions(query())).total).toBe(files || otlp ? 1 : 0);

  // Telemetry does not give a command's exit code, and no hook fires for a call that cannot start.
  const outcomes = calls
    .map((call) => (call.expect === 'exit 1' && otlp && !files ? 'ok' : (OUTCOMES[call.expect] ?? 'failed')))
    .filter((outcome) => files || otlp || outcome === 'ok' || outcome === 'failed');
  expect((await subject.service.tools(query())).totals).toMatchObject({
    calls: outcomes.length,
    outcomes: countOf(outcomes),
  });
});

test.each(['files', 'otlp', 'hooks otlp files'])('%s: the subagent and the MCP server are named', async (order) => {
  await deliver(order.split(' '));
  expect(await subject.by('agent,client', 'agent=reviewer')).toMatchObject([
    { client: 'gemini', ...totalsOf(answered.filter(({ purpose }) => purpose === 'subagent')) },
  ]);
  expect(await subject.by('session')).toHaveLength(2);
  const { rows } = await subject.service.components(query());
  expect(rows.filter(({ kind }) => kind !== 'hook')).toMatchObject([
    { kind: 'agent', name: 'reviewer', uses: 1 },
    { kind: 'mcp-server', name: 'stock', uses: 2 },
    { kind: 'mcp-tool', name: 'mcp__stock__lookup', uses: 2 },
  ]);
});

test.each(['files', 'otlp hooks'])('%s: the project is known', async (order) => {
  await deliver(order.split(' '));
  expect(await subject.by('project')).toMatchObject([{ project: 'shop' }]);
});

test("the router's and the compressor's requests have their purposes, and the compression its sizes", async () => {
  await deliver(['files', 'otlp']);
  for (const [ours, theirs] of Object.entries({ compaction: 'compression', side: 'utility' })) {
    const expected = totalsOf(answered.filter(({ purpose }) => purpose === theirs));
    expect(await subject.totals(`purpose=${ours}`)).toMatchObject(expected);
  }
  const { rows } = await subject.service.compactions(query());
  expect(rows).toMatchObject([{ preTokens: 600_000, postTokens: 255 }]);
  expect(await subject.rows("select code from harnessmeter.signals where kind = 'api-error'")).toEqual([
    { code: '503' },
  ]);
});
