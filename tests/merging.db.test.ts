// One session heard through several channels.
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { readTelemetry } from '@/collectors/otlp/read';
import { scanRoots } from '@/collectors/runtime/scan';
import { factsSchema } from '@/lib/core/facts';
import { deliverHooks, deliverOtlp, newDelivery, recordedBodies } from './support/live';
import { claudeEvent, logsRequest } from './support/otlp';
import { fixture } from './support/samples';
import { batchOf, query, testService } from './support/service';
import { factsOf, history, line, read, reply, SESSION, toolResult, toolUse } from './support/transcripts';

const { service, load, totals, by, empty } = await testService();
beforeEach(empty);

function batchFrom({ signal, encoding, bytes }) {
  const delivery = newDelivery();
  readTelemetry(delivery, signal, encoding, bytes);
  return delivery.toBatch();
}
const send = (...events) =>
  service.ingest(batchFrom({ signal: 'logs', encoding: 'json', bytes: logsRequest(events.map(claudeEvent)) }));
const sendRecorded = (name) => service.ingest(deliverOtlp(newDelivery(), fixture(name, 'otlp')).toBatch());
const loadLines = (...records) => load(history({ 'a.jsonl': records }));

test.each(['basic', 'compaction', 'subagents-2.1.150'])(
  '%s gives the same answers in any order and with any repetition',
  async (name) => {
    const files = scanRoots([fixture(name)]).files.map((file) => batchOf(read(file.path).facts.take()));
    const batches = [...files, ...recordedBodies(fixture(name, 'otlp')).map(batchFrom)];
    async function answersAfter(order) {
      await empty();
      for (const [index, batch] of order.entries()) {
        await service.ingest(structuredClone(batch));
        if (index % 4 === 0) await service.settle();
      }
      const reads = ['runs', 'context', 'tools', 'compactions', 'components', 'sessions'].map((list) =>
        service[list](query()),
      );
      return Promise.all([by('hour,session,agent,model,branch,purpose'), ...reads]);
    }
    const expected = await answersAfter(batches);
    const twice = [...batches, ...batches];
    const orders = fc.shuffledSubarray(twice, { minLength: twice.length });
    await fc.assert(
      fc.asyncProperty(orders, async (order) => {
        expect(await answersAfter(order)).toEqual(expected);
      }),
      { numRuns: 3, endOnFailure: true },
    );
  },
);

test('telemetry adds the request that no transcript holds, with its fee, and closes the gap to the client', async () => {
  await load(fixture('basic'));
  const before = await service.coverage();
  expect(before.itemised[0].notItemisedUsd).toBeCloseTo(0.028388, 7);
  expect(before.rows[0].gaps.map(({ channel }) => channel)).toContain('logs');
  const { totals: calls } = await service.tools(query());

  await sendRecorded('basic');
  expect(await totals()).toMatchObject({ requests: 20, costUsd: 0.6614082 });
  expect(await by('purpose', 'purpose=side')).toMatchObject([{ requests: 1, costUsd: 0.028388 }]);
  expect((await service.tools(query())).totals).toEqual(calls);
  expect((await service.components(query())).rows.find(({ name }) => name === 'changelog')).toMatchObject({ uses: 2 });

  await service.setPrices({ rates: [], discounts: [{ model: '*', percent: 50 }] });
  expect((await totals()).costUsd).toBeCloseTo(0.6614082 / 2, 8);
  const [{ session }] = await by('session');
  expect((await service.session(session)).listCostUsd).toBe(0.6614082);
  const after = await service.coverage();
  expect(after.itemised[0].notItemisedUsd).toBeCloseTo(0, 7);
  expect(after.rows[0].channels.map(({ channel }) => channel)).toEqual(['files', 'logs', 'traces', 'metrics']);
});

test("a fork's inherited total is not taken for a gap", async () => {
  await load(fixture('resume'));
  expect((await service.coverage()).itemised).toMatchObject([{ sessions: 1, notItemisedUsd: expect.closeTo(0, 7) }]);
});

test('a client that sends only metrics is told how to turn on its events', async () => {
  const [metrics] = recordedBodies(fixture('basic', 'otlp')).filter(({ signal }) => signal === 'metrics');
  await service.ingest(batchFrom(metrics));
  const [{ gaps }] = (await service.coverage()).rows;
  expect(gaps[0]).toMatchObject({ fault: true, advice: expect.stringContaining('OTEL_LOGS_EXPORTER=otlp') });
  expect((await totals()).requests).toBe(0);
});

test("an old client's telemetry corrects the output, and its transcript keeps the agent, branch and cache split", async () => {
  await load(fixture('subagents-2.1.150'));
  const kept = async () =>
    (await by('agent,branch,model'))
      .map(({ agent, branch, model, requests, cacheWrite1hTokens }) =>
        JSON.stringify([agent, branch, model, requests, cacheWrite1hTokens]),
      )
      .sort();
  const fromFiles = await kept();
  expect((await totals()).lowerBoundRequests).toBeGreaterThan(0);
  await sendRecorded('subagents-2.1.150');
  expect(await totals()).toMatchObject({ requests: 18, outputTokens: 6498, lowerBoundRequests: 0 });
  expect(await kept()).toEqual(fromFiles);
});

test('compactions and windows come from telemetry alone too, and count once with the transcript', async () => {
  await sendRecorded('compaction');
  expect((await service.context(query('agent=main'))).rows).toMatchObject([
    { peakTokens: 171_047, windowTokens: 200_000, compactions: 3 },
  ]);
  await load(fixture('compaction'));
  const { total, rows } = await service.compactions(query());
  expect([total, rows.find(({ trigger }) => trigger === 'manual').preTokens]).toEqual([4, 21_836]);
});

test('telemetry says which of two sessions that started together is the original', async () => {
  await loadLines(reply('r1', { sessionId: 'a-copy' }), reply('r1', { sessionId: 'z-original' }));
  await send({ request_id: 'r1', 'session.id': 'z-original' });
  expect(await by('session,branch')).toMatchObject([{ session: 'z-original', branch: 'main', requests: 1 }]);
});

test('requests and calls that have no usable id count once across channels', async () => {
  const result = { 'event.name': 'tool_result', tool_name: 'Bash', tool_use_id: 'call_0', success: 'true' };
  const events = [{}, { input_tokens: 77, query_source: 'generate_session_title' }, result].map((event, n) => ({
    ...event,
    'event.sequence': n,
  }));
  await send(...events);
  await send(...events);
  expect((await totals()).requests).toBe(2);
  await loadLines({ ...toolUse('call_0', 'Bash'), requestId: undefined }, toolResult('call_0'));
  expect(await totals()).toMatchObject({ requests: 2, inputTokens: 87 });
  expect((await service.tools(query())).totals.calls).toBe(1);
  expect((await service.occupancy([SESSION]))[0].points).toHaveLength(1);
});

test('events follow a chain of aliases, whichever is heard of first', async () => {
  const link = (thread, toSession, toThread, tentative = false) => ({
    aliases: [{ session: SESSION, thread, toSession, toThread, tentative }],
  });
  const steps = [
    factsOf(reply('r1', { agentId: 'step' }), line('user', { sessionId: 'root' })),
    link('step', SESSION, 'call'),
    link('call', 'root', ''),
  ];
  for (const order of [steps, steps.toReversed(), [...steps, steps[0]]]) {
    await empty();
    for (const facts of order) await service.ingest(batchOf(facts)).then(() => service.settle());
    expect(await by('session,agent')).toMatchObject([{ session: 'root', agent: 'main', requests: 1 }]);
  }
});

test("no content in Claude Code's telemetry reaches a fact", () => {
  const NAMES =
    /^(event\.name|session\.id|request_id|tool_use_id|tool_name|model|speed|agent_id|parent_agent_id|agent\.name|agent_type|skill\.name|tool_parameters)$/;
  const bodies = recordedBodies(fixture('basic', 'otlp')).map(({ bytes, ...body }) => {
    const marked = JSON.parse(bytes.toString(), (_key, value) => {
      const text = value?.value?.stringValue;
      if (value?.key === 'tool_parameters')
        value.value.stringValue = JSON.stringify({ ...JSON.parse(text), full_command: 'SECRET' });
      else if (text !== undefined && !NAMES.test(value.key)) value.value.stringValue = `${text} SECRET`;
      return value;
    });
    return { ...body, bytes: Buffer.from(JSON.stringify(marked)) };
  });
  const batches = bodies.map(batchFrom);
  expect(batches.flatMap(({ facts }) => factsSchema.parse(facts).toolCalls).length).toBeGreaterThan(15);
  expect(JSON.stringify(batches)).not.toContain('SECRET');
});

test('an older version’s spans do not overrule its events on why a request was made', async () => {
  const bodies = recordedBodies(fixture('subagents-2.1.150', 'otlp'));
  const logs = bodies.filter(({ signal }) => signal === 'logs');
  const request = claudeEvent({ request_id: 'r1', query_source: 'web_search_tool', cost_usd: 0.02044 });
  for (const body of logs) await service.ingest(batchFrom(body));
  await send(request);
  const alone = await by('purpose,agent');

  for (const body of bodies) await service.ingest(batchFrom(body));
  const { query_source, cost_usd, ...told } = request;
  const { attributes, timeUnixNano } = JSON.parse(logsRequest([{ ...told, agent_id: 'a1' }])).resourceLogs[0]
    .scopeLogs[0].logRecords[0];
  const span = {
    name: 'claude_code.llm_request',
    startTimeUnixNano: timeUnixNano,
    endTimeUnixNano: timeUnixNano,
    attributes,
  };
  const scopeSpans = [{ scope: { name: 'com.anthropic.claude_code.tracing' }, spans: [span] }];
  const batch = batchFrom({
    signal: 'traces',
    encoding: 'json',
    bytes: Buffer.from(JSON.stringify({ resourceSpans: [{ scopeSpans }] })),
  });
  expect(batch.facts.requests).toHaveLength(1);
  await service.ingest(batch);
  expect(await by('purpose,agent')).toEqual(alone);
});

test('an absurd reported cost implies no web searches', async () => {
  await send({ request_id: 'r1', query_source: 'web_search_tool', cost_usd: 99_999 });
  expect((await totals()).costUsd).toBe(0.00044);
});

test('a subagent’s compaction counts once though an older version’s hook names no agent', async () => {
  await loadLines(
    reply('r1'),
    line('system', { subtype: 'compact_boundary', agentId: 'a1', compactMetadata: { trigger: 'auto' } }),
  );
  const hook = { hook_event_name: 'PostCompact', session_id: SESSION, trigger: 'auto' };
  await service.ingest(deliverHooks(newDelivery(), 'claude-code', [hook]).toBatch());
  expect((await service.compactions(query(), { limit: 10, offset: 0 })).rows).toHaveLength(1);
});
